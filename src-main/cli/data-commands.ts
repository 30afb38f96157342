// Making a workspace, and bringing this site's events and the vendors' sources into it.
import type { Command } from 'commander'
import type { Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { Feed } from '#shared/feeds.ts'
import { counted, formatCount, formatShare } from '#shared/format.ts'
import {
  changedLinksInWords,
  changeInWords,
  markedName,
  olderInWords,
  signerInWords,
  trustInWords,
  type VersionChange
} from '#shared/packages.ts'
import { remarksOn } from '#shared/receipt-wording.ts'
import { expectedRightOf, likenessInWords } from '#shared/transfer-wording.ts'
import type { Delivery, ReadSettings } from '#shared/workspace.ts'
import { withApp } from './door.ts'
import { chosenPeriod } from './lookups.ts'
import { once, wholeNumber, withPeriodOptions, zoneName, type PeriodOptions } from './options.ts'
import { withReadingOptions } from './table-options.ts'
import { askNewSecret } from './passphrase.ts'
import { printRecoveryCode } from './people-commands.ts'
import { print, printJson, printTable, warn } from './terminal.ts'
import { sizeOf, spanOf, warnOfRefused, warnOfSkipped } from './wording.ts'
import { inWorkspace, PASSPHRASE_VARIABLE, personOf, workspaceCommand, type InWorkspace } from './workspace-command.ts'

type ReadingOptions = InWorkspace & Partial<ReadSettings>

const NO_SOURCES = 'No sources. Add one with: plumbline source add FILE'
const SITE_ZONE = "the site's"

function printChange(change: VersionChange | null): void {
  if (!change) return
  if (change.isOlder) warn(olderInWords(change))
  print(changeInWords(change), ...changedLinksInWords(change).map((line) => `  ${line}`))
}

function printDelivery({ imports, refused }: Delivery, feeds: Feed[], siteZone: string): void {
  for (const { id, file, feed, receipt } of imports) {
    warnOfSkipped(file, receipt)
    const zone = receipt.assumedZone ? ` Times without a zone were read in ${receipt.assumedZone}.` : ''
    print(
      `Import ${id}, ${file}: ${counted(receipt.used, 'record')} from ${receipt.first} to ${receipt.last}.${zone}`,
      `  Feed ${feed}: ${feeds.find((one) => one.id === feed)?.name}`,
      ...remarksOn(receipt, siteZone).map(([label, text]) => `  ${label}: ${text}`)
    )
  }
  for (const problem of refused) warnOfRefused(problem)
}

export function addDataCommands(program: Command): void {
  workspaceCommand(program, 'init', 'create a workspace in a new or empty folder')
    .requiredOption('--site <name>', "the site's name")
    .option('--time-zone <zone>', "the site's zone", zoneName, 'UTC')
    .action((options: InWorkspace & { site: string; timeZone: string }) =>
      withApp(options.workspace, async (call) => {
        const approver = personOf(options)
        const { path, site, recoveryCode } = await call('workspace.create', {
          path: options.workspace,
          site: options.site,
          timeZone: options.timeZone,
          approver,
          passphrase: await askNewSecret(`new passphrase of ${approver}`, PASSPHRASE_VARIABLE)
        })
        print(`Created the workspace of ${site.name} (${site.timeZone}) in ${path}, with ${approver} as its approver.`)
        printRecoveryCode(recoveryCode)
      })
    )

  workspaceCommand(program, 'status', 'show what a workspace holds and what waits')
    .option('--json', 'print it as JSON')
    .action((options: InWorkspace & { json?: boolean }) =>
      inWorkspace(options, async (call, status) => {
        if (options.json) return printJson(status)
        const { site } = status
        const proposal = await call('proposal.get', {})
        printTable([
          ['Site', `${site.name} (${site.timeZone}${site.simulated ? ', simulated' : ''})`],
          ['Imports', `${status.imports}${status.uncheckedImports ? `, ${status.uncheckedImports} to check` : ''}`],
          ['Sources', status.sources],
          ['Proposal', proposal ? `${proposal.id} waits for approval` : 'none'],
          ['Baseline', status.baseline ?? 'none'],
          [
            'Findings',
            `${formatCount(status.findings)}, ${formatCount(status.openFindings)} open, ${formatCount(status.underFindings)} under the threshold`
          ],
          ['Reports', status.reports]
        ])
      })
    )

  withReadingOptions(
    workspaceCommand(
      program,
      'import <files...>',
      "import this site's events and signals from files, folders or archives"
    ),
    "the feed's, or else the site's"
  )
    .option('--feed <name>', 'the feed that they belong to (default: by format, host and name)', once)
    .action((files: string[], { workspace, person, ...settings }: ReadingOptions & { feed?: string }) =>
      inWorkspace({ workspace, person }, async (call, { site }) => {
        const failed: InputError[] = []
        for (const path of files) {
          const delivery = await call('imports.add', { path, ...settings }).catch((error: unknown) => {
            if (!(error instanceof InputError)) throw error
            failed.push(error)
          })
          if (delivery) printDelivery(delivery, await call('feeds.list', {}), site.timeZone)
        }
        const last = failed.length === files.length ? failed.pop() : undefined
        for (const { problem } of failed) warnOfRefused(problem)
        if (last) throw last
      })
    )

  const source = program.command('source').description("add, list, rank or remove vendors' sources")
  withReadingOptions(
    workspaceCommand(source, 'add <file>', 'add a package, a network, or a data file to learn one from'),
    SITE_ZONE
  )
    .option('--name <name>', "what to call it (default: a package's vendor and product, or the file's name)")
    .option('--accept-unsigned', 'accept a file that is no signed package; it is marked as unsigned everywhere')
    .option('--accept-older', 'accept going back to an older version of a package')
    .action((path: string, { workspace, person, ...settings }: InWorkspace & Omit<Request<'sources.add'>, 'path'>) =>
      inWorkspace({ workspace, person }, async (call) => {
        const added = await call('sources.add', { path, ...settings })
        if (added.receipt) warnOfSkipped(path, added.receipt)
        print(`Source ${added.id}, ${added.name}: ${sizeOf(added.network)}.`, `${signerInWords(added)}.`)
        printChange(added.change)
      })
    )

  workspaceCommand(
    source,
    'show <package>',
    "show a package's signer, and what it would change, storing nothing"
  ).action((path: string, options: InWorkspace) =>
    inWorkspace(options, async (call, { site }) => {
      const { network, reception } = await call('sources.preview', { path })
      const signer = reception?.signer ?? null
      print(`${signerInWords({ signer, revoked: reception?.trust === 'revoked' })}.`, `${sizeOf(network)}.`)
      if (signer?.period) print(`Learned from ${spanOf(signer.period, site.timeZone)}.`)
      if (signer?.notes) print(`Notes: ${signer.notes}`)
      if (reception) print(trustInWords(reception))
      printChange(reception?.change ?? null)
    })
  )

  workspaceCommand(source, 'list', 'list the sources').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => {
      const sources = await call('sources.list', {})
      if (!sources.length) return print(NO_SOURCES)
      printTable([
        ['Id', 'Name', 'File', 'Network', 'Signer'],
        ...sources.map((one) => [one.id, one.name, one.file, sizeOf(one.network), signerInWords(one)])
      ])
    })
  )

  withPeriodOptions(workspaceCommand(source, 'rank', 'rank the sources by expected benefit'), 'events').action(
    (options: InWorkspace & PeriodOptions) =>
      inWorkspace(options, async (call, { site }) => {
        const ranked = await call('sources.rank', { period: await chosenPeriod(call, options, site.timeZone) })
        if (!ranked.length) return print(NO_SOURCES)
        printTable([
          ['Id', 'Name', 'Overlap', 'Dynamic factor', 'Would add', 'Expected right', 'In words'],
          ...ranked.map(({ id, name, signer, summary, warning }) => {
            const [fit] = summary.fits
            return [
              id,
              markedName({ name, signer }),
              formatShare(fit.overlap),
              fit.overlap ? fit.dynamicFactor.toPrecision(2) : '',
              formatCount(summary.addedLinks),
              formatCount(expectedRightOf(summary)),
              warning ?? likenessInWords(fit)
            ]
          })
        ])
      })
  )

  workspaceCommand(source, 'remove', 'remove a source')
    .argument('<id>', 'its id', wholeNumber)
    .action((id: number, options: InWorkspace) =>
      inWorkspace(options, async (call) => {
        await call('sources.remove', { id })
        print(`Removed source ${id}.`)
      })
    )
}
