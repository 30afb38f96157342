// Reports, the key that signs them, and checking what was signed.
import { tmpdir } from 'node:os'
import type { Command } from 'commander'
import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import { formatFingerprint } from '#shared/fingerprint.ts'
import { formatTime } from '#shared/format.ts'
import { hasPassed, outcomeInWords, signatureInWords } from '#shared/verification.ts'
import type { Site } from '#shared/workspace.ts'
import { withApp, type Call } from './door.ts'
import { once, withPeriodOptions, type PeriodOptions } from './options.ts'
import { askNewSecret, askSecret } from './passphrase.ts'
import { print } from './terminal.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

const KEY_VARIABLE = 'PLUMBLINE_SITE_KEY_PASSPHRASE'
const HOUR = 3_600_000

async function keyPassphraseFor({ simulated }: Site, isNew: boolean): Promise<string | undefined> {
  if (simulated) return undefined
  return isNew
    ? askNewSecret('passphrase for the new site key', KEY_VARIABLE)
    : askSecret("site key's passphrase", KEY_VARIABLE)
}

async function periodOf(typed: PeriodOptions, { timeZone }: Site, call: Call): Promise<Period | undefined> {
  if (typed.from === undefined && typed.until === undefined) return undefined
  const { typedPeriod } = await import('../app/typed-time.ts')
  const { hours } = await call('imports.activity', {})
  return typedPeriod(
    typed,
    { timeZone },
    { from: hours.at(0)?.start ?? 0, until: (hours.at(-1)?.start ?? Date.now()) + HOUR }
  )
}

interface VerifyOptions extends Partial<InWorkspace> {
  fingerprint?: string
  report?: string
}

function verify(path: string, { fingerprint, report, workspace, person }: VerifyOptions): Promise<void> {
  const work = async (call: Call): Promise<void> => {
    const verification = await call('reports.verify', { path, fingerprint, report })
    const { checked, altered } = verification
    const outcome = outcomeInWords(verification)
    print(outcome, ...[...altered, ...signatureInWords(verification), ...checked].map((line) => `  ${line}`))
    if (!hasPassed(verification))
      throw new InputError({
        file: path,
        cause: [outcome, ...altered.slice(0, 1)].join(' '),
        remedy: 'Do not rely on it. Ask for it again, or use a backup.'
      })
  }
  return workspace ? inWorkspace({ workspace, person }, work) : withApp(tmpdir(), work)
}

export function addVerifyCommand(program: Command): void {
  program
    .command('verify <file>')
    .description('check a report, a vendor package or a workspace, and name what was altered and who signed')
    .option('--fingerprint <hex>', "the signer's fingerprint, got from them another way", once)
    .option('--report <folder>', "a report kept elsewhere, whose head hash the workspace's log must hold", once)
    .option('--workspace <folder>', 'trust the keys that this workspace trusts', once)
    .option('--person <name>', 'who signs in to that workspace', once)
    .action(verify)
}

export function addReportCommands(program: Command): void {
  withPeriodOptions(workspaceCommand(program, 'report', 'write and sign the audit report'), 'records')
    .requiredOption('--out <folder>', "where to make the report's own folder", once)
    .option('--banner <text>', 'the handling notice on every page', once)
    .action((options: InWorkspace & PeriodOptions & { out: string; banner?: string }) =>
      inWorkspace(options, async (call, { site }) => {
        const period = await periodOf(options, site, call)
        const keyPassphrase = await keyPassphraseFor(site, !(await call('reports.keys', {})).length)
        const { pdf, fingerprint } = await call('reports.create', {
          path: options.out,
          period,
          banner: options.banner,
          keyPassphrase
        })
        print(`Signed with: ${formatFingerprint(fingerprint)}`, `Report: ${pdf}`)
      })
    )

  workspaceCommand(program, 'site-key', 'print the fingerprint of the key that signs reports')
    .option('--replace', 'make a new key, as when the passphrase is lost')
    .action((options: InWorkspace & { replace?: boolean }) =>
      inWorkspace(options, async (call, { site }) => {
        if (options.replace) await call('reports.replaceKey', { keyPassphrase: await keyPassphraseFor(site, true) })
        const keys = await call('reports.keys', {})
        if (!keys.length) print('There is no site key yet. The first report makes it.')
        keys.forEach(({ fingerprint, createdBy, createdAt }, i) =>
          print(
            `${i ? 'Earlier site key' : 'Site key'} of ${site.name}, made by ${createdBy}, ${formatTime(createdAt, site.timeZone)}:`,
            `  ${formatFingerprint(fingerprint)}`
          )
        )
      })
    )
}
