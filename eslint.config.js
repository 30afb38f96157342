import { builtinModules } from 'node:module'
import js from '@eslint/js'
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript'
import { importX } from 'eslint-plugin-import-x'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const ALGORITHMS = ['network', 'signals', 'tinet', 'slice', 'detect', 'compute', 'sample']
const INPUT_AND_OUTPUT = ['readers', 'store', 'exchange', 'report']
const CSV_TEXT = ['exchange/csv.ts', 'exchange/link-table.ts']
const inMain = (...folders) => folders.map((folder) => `src-main/${folder}`)
const filesIn = (...folders) => folders.map((folder) => `${folder}/**/*.{ts,js,vue}`)

/** Code in `target` may import nothing of this project but `allowed`. */
const only = (target, allowed, message) => ({
  target,
  from: '.',
  except: [...allowed, 'node_modules', 'package.json'],
  message
})

const LAYERS = [
  only('src-shared', ['src-shared'], 'src-shared depends on no other folder.'),
  only('src-renderer', ['src-renderer', 'src-shared'], 'The renderer imports only src-shared.'),
  ...inMain('desktop', 'cli').map((door) =>
    only(door, [door, 'src-main/app', 'src-shared'], 'A door imports only app and src-shared.')
  ),
  only(
    inMain('app', ...INPUT_AND_OUTPUT),
    [...inMain(...INPUT_AND_OUTPUT, ...ALGORITHMS, 'app'), 'src-shared'],
    'Imports run one way: desktop, cli -> app -> the rest -> src-shared.'
  ),
  { target: 'src-main/!(app|cli|desktop)/**', from: 'src-main/app', message: 'Only the doors import app.' },
  // reader.ts is only the interface by which events arrive. The simulated plant words its events as CSV, in memory.
  ...ALGORITHMS.map((folder) =>
    only(
      inMain(folder),
      [...inMain(...ALGORITHMS, 'readers/reader.ts', ...(folder === 'sample' ? CSV_TEXT : [])), 'src-shared'],
      'Algorithms know nothing of files, storage or the layers above them.'
    )
  )
]

/** Matches these modules with or without `node:`, and their subpaths. */
const modules = (names, message) => ({ regex: `^(node:)?(${names.join('|')})(\\x2f|$)`, message })

const OFFLINE = 'Plumbline opens no socket and resolves no name.'
const SOCKETS = modules(
  ['net', 'tls', 'dgram', 'dns', 'https?', 'http2', '_http_\\w+', '_tls_\\w+', 'quic', 'inspector', 'undici'],
  OFFLINE
)
const ELECTRON = modules(['electron'], 'Only desktop imports Electron.')
const STORAGE = modules(
  ['fs', 'path', 'sqlite', 'better-sqlite3', 'write-file-atomic'],
  'Algorithms know nothing of SQLite or files.'
)
const NODE = modules(
  ['node:.+', 'better-sqlite3', ...builtinModules.filter((name) => !name.includes('/'))],
  'This code runs in the page, which has no Node.'
)
const ELECTRON_NETWORK = { ...modules(['electron'], OFFLINE), importNames: ['net', 'autoUpdater', 'crashReporter'] }

const NETWORK_GLOBALS = ['fetch', 'XMLHttpRequest', 'WebSocket', 'WebTransport', 'EventSource', 'RTCPeerConnection']
const onlyIn = (host) =>
  Object.keys(host).filter((name) => !(name in globals['shared-node-browser']) && !(name in globals.builtin))

/** One rule's options replace an earlier block's, so each block names all that it bans. */
function ban(folders, patterns, hostGlobals = []) {
  const wholeModules = patterns.filter(({ importNames }) => !importNames)
  return {
    files: filesIn(...folders),
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': [
        'error',
        ...wholeModules.map(({ regex, message }) => ({
          selector: `ImportExpression[source.value=/${regex}/]`,
          message
        })),
        {
          selector: 'Identifier[name=/^(createRequire|getBuiltinModule)$/]',
          message: 'Use import, which these rules can see.'
        },
        {
          selector: `MemberExpression[property.name=/^(${NETWORK_GLOBALS.join('|')}|sendBeacon|openExternal)$/]`,
          message: OFFLINE
        }
      ],
      'no-restricted-globals': [
        'error',
        ...hostGlobals.map((name) => ({ name, message: 'src-shared has no Node and no DOM.' })),
        ...NETWORK_GLOBALS.map((name) => ({ name, message: OFFLINE }))
      ]
    }
  }
}

export default defineConfig(
  globalIgnores(['out', 'dist', '.runtime', 'test-results', 'src-main/compute/compiled']),
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  {
    rules: {
      ...Object.fromEntries(
        // Layout is Prettier's job.
        Object.entries(vue.rules)
          .filter(([, rule]) => rule.meta?.type === 'layout')
          .map(([name]) => [`vue/${name}`, 'off'])
      ),
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-new-func': 'error',
      'vue/no-v-html': 'error',
      // An optional prop is undefined, and its type says so.
      'vue/require-default-prop': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }]
    }
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // vue-tsc checks names.
    rules: { 'no-undef': 'off' }
  },
  // AssemblyScript: the loader sets a kernel's exported variables, and its integers have 64 bits.
  { files: filesIn('src-main/compute/kernels'), rules: { 'prefer-const': 'off', 'no-loss-of-precision': 'off' } },
  // Playwright reads a fixture's needs from its first parameter, even when there are none.
  { files: filesIn('test/e2e'), rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  {
    files: filesIn('src-main', 'src-shared', 'src-renderer'),
    plugins: { 'import-x': importX },
    // The cycle rule reads an imported .vue file with the importing file's options.
    languageOptions: { parserOptions: { parser: typescript.parser } },
    settings: {
      'import-x/extensions': ['.ts', '.vue'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'], 'vue-eslint-parser': ['.vue'] },
      'import-x/resolver-next': [
        createTypeScriptImportResolver({ project: `${import.meta.dirname}/tsconfig.base.json` })
      ]
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: LAYERS }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }]
    }
  },
  ban(['src-main'], [SOCKETS, ELECTRON]),
  ban(inMain('desktop'), [SOCKETS, ELECTRON_NETWORK]),
  ban(inMain(...ALGORITHMS), [SOCKETS, ELECTRON, STORAGE]),
  ban(['src-renderer'], [NODE, ELECTRON]),
  ban(['src-shared'], [NODE, ELECTRON], [...onlyIn(globals.node), ...onlyIn(globals.browser)])
)
