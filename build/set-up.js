// Every npm script starts here, on Node 20 or later: install what is missing, then run the task on the pinned Node.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { handOver, pinnedNode } from './pinned-node.js'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

/** @param {string} folder */
function manifestIn(folder) {
  const path = join(folder, 'package.json')
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
}

/** @param {string} command */
function run(command) {
  // Through a shell because npm is a .cmd file on Windows. All output goes to stderr: `npm pack` owns stdout.
  if (spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0) return
  console.error(`Set-up stopped: "${command}" failed. Check that npm can reach its registry, then try again.`)
  process.exit(1)
}

const { dependencies, devDependencies } = manifestIn('.')
const incomplete = Object.entries({ ...dependencies, ...devDependencies }).some(
  ([name, version]) => manifestIn(join('node_modules', name))?.version !== version
)

if (incomplete) {
  // `prepare` also follows an install that left the build tools out on purpose.
  if (['ci', 'install'].includes(process.env.npm_command ?? '')) process.exit(0)
  console.error('Installing packages...')
  // `npm ci` would delete the Node that is running this script, which Windows refuses.
  const install = existsSync('node_modules') ? 'install --no-save' : 'ci'
  run(`npm ${install} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`)
}
if (!pinnedNode()) {
  run('node build/install-node.js')
  run('npm rebuild node --ignore-scripts --loglevel=error') // links it into node_modules/.bin
}

const node = /** @type {string} */ (pinnedNode())
process.env.PATH = dirname(node) + delimiter + process.env.PATH
handOver(node, ['build/tasks.ts', ...process.argv.slice(2)])
