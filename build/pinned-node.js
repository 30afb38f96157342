// Finds the Node that Plumbline needs and hands over to it. Plain JavaScript, since it runs on Node 20.
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { constants } from 'node:os'
import { dirname, join } from 'node:path'

export const nodeIsRecent = Number.parseInt(process.versions.node) >= 24

/** @returns {string | undefined} The folder of the `node` package, wherever npm put it. */
export function nodePackage() {
  try {
    return dirname(createRequire(import.meta.url).resolve('node/package.json'))
  } catch {
    return undefined
  }
}

/** @returns {string | undefined} Its program, which is there only once the package's install script has run. */
export function pinnedNode() {
  const folder = nodePackage()
  const program = folder && join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node')
  return program && existsSync(program) ? program : undefined
}

/**
 * Runs a program in this one's place: the same streams, signals and ending.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function handOver(program, args, env) {
  const child = spawn(program, args, { stdio: 'inherit', env })
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => {
      // A terminal sends Ctrl+C to both processes, and a second one would cut the child's clean-up short.
      if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal)
    })
  }
  child.on('error', (error) => {
    console.error(`${program} could not be started: ${error.message}`)
    process.exit(1)
  })
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code)
    process.exitCode = 128 + constants.signals[signal]
    process.removeAllListeners(signal)
    process.kill(process.pid, signal)
  })
}
