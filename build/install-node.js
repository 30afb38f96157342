// Runs the `node` package's install script, for versions and settings of npm that skip install scripts.
import { spawnSync } from 'node:child_process'
import { nodePackage } from './pinned-node.js'

const { status } = spawnSync(process.execPath, ['installArchSpecificPackage.js'], {
  cwd: nodePackage(),
  stdio: ['ignore', 2, 2]
})
process.exitCode = status ?? 1
