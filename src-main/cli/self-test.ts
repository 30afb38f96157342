// `plumbline self-test`: a record, for the site's files, that this copy works on this computer.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { hostname, release, tmpdir, type } from 'node:os'
import { join } from 'node:path'
import type { Command } from 'commander'
import { InputError } from '#shared/errors.ts'
import { runChecks, wholeJob, WINDOW_TEST, type Result } from '../app/self-test/checks.ts'
import { checkFiles, installationFolder, RELEASE_FILES, WINDOW_PROGRAM } from '../app/self-test/installation.ts'
import { VERSION } from '../app/version.ts'
import { withApp } from './door.ts'
import { print, printTable } from './terminal.ts'

const WINDOW_LIMIT_MS = 900_000

function windowResults(installation: string, folder: string): Result[] {
  const program = join(installation, WINDOW_PROGRAM[process.platform === 'win32' ? 'win32' : 'linux'])
  const { status, signal, error, stderr } = spawnSync(program, [`--${WINDOW_TEST.switch}=${folder}`], {
    encoding: 'utf8',
    timeout: WINDOW_LIMIT_MS
  })
  const file = join(folder, WINDOW_TEST.results)
  if (status === 0 && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Result[]
  const ending = error?.message ?? signal ?? `exit code ${status}`
  return [{ check: 'Start', passed: false, detail: `It stopped (${ending}). ${stderr?.trim().slice(-400) ?? ''}` }]
}

async function selfTest({ window }: { window?: boolean }): Promise<void> {
  const installation = installationFolder()
  if (window && !installation)
    throw new InputError({
      cause: 'This copy is not a packaged release, so it has no window of its own.',
      remedy: 'Leave out --window.'
    })
  print(
    `Self-test of Plumbline ${VERSION}, ${new Date().toISOString()}`,
    `On ${hostname()}: ${type()} ${release()}, ${process.arch}, Node ${process.versions.node}`,
    ...(installation
      ? [`In ${installation}`, ...readFileSync(join(installation, RELEASE_FILES.about), 'utf8').split('\n').slice(1)]
      : ['This copy is not a packaged release, so its files are not checked.', ''])
  )
  const rows: Result[] = []
  const add = (part: string, results: Result[]): void =>
    void rows.push(...results.map((result) => ({ ...result, check: `${part}: ${result.check}` })))
  const scratch = mkdtempSync(join(tmpdir(), 'plumbline-'))
  try {
    if (installation) add('Installation', await runChecks({ Files: () => checkFiles(installation) }))
    await withApp(scratch, async (call) => add('Command line', await runChecks(wholeJob(call, scratch))))
    if (window) add('Window', windowResults(installation!, mkdtempSync(join(scratch, 'window-'))))
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
  }
  printTable(
    rows.map(({ check, passed, detail }) => [passed ? 'passed' : 'FAILED', check, detail.replace(/\s+/g, ' ')])
  )
  const passed = rows.every(({ passed }) => passed)
  print('', `The self-test ${passed ? 'passed' : 'FAILED'}.${window ? '' : ' The window was not tested.'}`)
  if (!passed) process.exitCode = 1
}

export function addSelfTestCommand(program: Command): void {
  program
    .command('self-test')
    .description("check this copy's files, and do the whole job on the simulated plant in a temporary folder")
    .option('--window', 'do it in the window too, which needs a display')
    .action(selfTest)
}
