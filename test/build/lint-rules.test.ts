import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint()

async function brokenRules(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  return [...new Set(messages.map(({ ruleId }) => ruleId))]
}

const LAYER = 'import-x/no-restricted-paths'
const MODULE = 'no-restricted-imports'
const SYNTAX = 'no-restricted-syntax'
const GLOBAL = 'no-restricted-globals'

test.each([
  ['src-main/desktop/x.ts', "import '../network/network.ts'", LAYER],
  ['src-main/cli/x.ts', "import '../desktop/channels.ts'", LAYER],
  ['src-main/app/x.ts', "import '../desktop/channels.ts'", LAYER],
  ['src-main/store/x.ts', "import '../app/app.ts'", LAYER],
  ['src-main/tinet/x.ts', "import '../exchange/plnet.ts'", LAYER],
  ['src-main/tinet/deep/x.ts', "export type { App } from '../../app/app.ts'", LAYER],
  ['src-renderer/x.ts', "import '../src-main/network/network.ts'", LAYER],
  ['src-renderer/SomeScreen.vue', `<script setup lang="ts">import '../src-main/app/app.ts'</script>`, LAYER],
  ['src-shared/x.ts', "import '../src-main/compute/random.ts'", LAYER],
  ['src-shared/format.ts', "export { requests } from './api.ts'", 'import-x/no-cycle'],
  ['src-main/detect/x.ts', "import 'node:fs/promises'", MODULE],
  ['src-main/sample/x.ts', "import 'better-sqlite3'", MODULE],
  ['src-main/app/x.ts', "import 'electron'", MODULE],
  ['src-renderer/x.ts', "import 'electron'", MODULE],
  ['src-renderer/x.ts', "import 'fs'", MODULE],
  ['src-shared/x.ts', "import 'node:crypto'", MODULE],
  ['src-shared/x.ts', 'export const x = process.pid', GLOBAL],
  ['src-shared/x.ts', 'export const x = document.title', GLOBAL],
  ['src-main/readers/x.ts', "import 'node:net'", MODULE],
  ['src-main/tinet/x.ts', "import 'https'", MODULE],
  ['src-main/desktop/x.ts', "import 'node:dns/promises'", MODULE],
  ['src-main/desktop/x.ts', "export { net } from 'electron'", MODULE],
  ['src-main/cli/x.ts', "await import('node:http')", SYNTAX],
  ['src-main/cli/x.ts', "process.getBuiltinModule('http')", SYNTAX],
  ['src-main/app/x.ts', "await fetch('x')", GLOBAL],
  ['src-renderer/x.ts', "await window.fetch('x')", SYNTAX],
  ['src-renderer/SomeScreen.vue', '<template><p v-html="text" /></template>', 'vue/no-v-html'],
  ['test/x.test.ts', 'export const x: any = 1', '@typescript-eslint/no-explicit-any'],
  ['src-main/app/x.ts', 'export function x() { return 1 }', '@typescript-eslint/explicit-function-return-type']
])('%s may not have: %s', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule])
})

test.each([
  ['src-main/desktop/x.ts', "import 'electron'; import '../app/app.ts'; import '#shared/api.ts'"],
  ['src-main/app/x.ts', "import 'node:fs'; import '../exchange/plnet.ts'; import '../network/network.ts'"],
  ['src-main/tinet/x.ts', "import '../compute/random.ts'; import '#shared/errors.ts'"],
  ['src-renderer/x.ts', "import 'vue'; import '#shared/api.ts'"],
  ['test/x.test.ts', 'export function x() { return 1 }']
])('%s may have: %s', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([])
})
