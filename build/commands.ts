import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** A set-up step that cannot go on. The message says what to do, so it is shown without a stack. */
export class SetUpError extends Error {}

export function isInstalled(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}

/** Runs a program to its end and gives what it printed, unless `stdio` sends that elsewhere. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, { ...options, encoding: 'utf8' })
  if (status === 0) return stdout
  const ending = error?.message ?? signal ?? `exit code ${status}`
  throw new SetUpError(`"${[program, ...args].join(' ')}" failed (${ending}).\n${stderr ?? ''}`.trim())
}

/** Runs programs side by side, each to its end. */
export async function runTogether(commands: string[][]): Promise<void> {
  const endings = await Promise.all(
    commands.map(([program, ...args]) => once(spawn(program, args, { stdio: 'inherit' }), 'close'))
  )
  const failed = commands.find((_, i) => endings[i][0] !== 0)
  if (failed) throw new SetUpError(`"${failed.join(' ')}" failed.`)
}

/** The npm that started this task, by its script, since its own command needs a shell on Windows. */
export const npm = (args: string[], options: SpawnSyncOptions): string =>
  run(process.env.npm_node_execpath!, [process.env.npm_execpath!, ...args], options)
