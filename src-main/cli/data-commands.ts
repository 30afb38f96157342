// Making a workspace, and bringing this site's events and the vendors' sources into it.
import { basename } from 'node:path'
import type { Command } from 'commander'
import { counted, formatCount, formatShare } from '#shared/format.ts'
import { expectedRightOf, likenessInWords } from '#shared/transfer-wording.ts'
import type { TimeSettings } from '#shared/workspace.ts'
import { withApp } from './door.ts'
import { chosenPeriod } from './lookups.ts'
import { wholeNumber, withPeriodOptions, withTimeOptions, zoneName, type PeriodOptions } from './options.ts'
import { print, printJson, printTable } from './terminal.ts'
import { sizeOf, warnOfSkipped } from './wording.ts'
import { inWorkspace, PERSON, workspaceCommand, type InWorkspace } from './workspace-command.ts'

type ReadingOptions = InWorkspace & Partial<TimeSettings>

const NO_SOURCES = 'No sources. Add one with: plumbline source add FILE'
const SITE_ZONE = "the site's"

export function addDataCommands(program: Command): void {
  workspaceCommand(program, 'init', 'create a workspace in a new or empty folder')
    .requiredOption('--site <name>', "the site's name")
    .requiredOption(PERSON, 'who creates it')
    .option('--time-zone <zone>', "the site's zone", zoneName, 'UTC')
    .action(({ workspace, ...request }: InWorkspace & { site: string; person: string; timeZone: string }) =>
      withApp(workspace, async (call) => {
        const { path, site } = await call('workspace.create', { ...request, path: workspace })
        print(`Created the workspace of ${site.name} (${site.timeZone}) in ${path}`)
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
          ['Findings', `${formatCount(status.findings)}, ${formatCount(status.openFindings)} open`],
          ['Reports', status.reports]
        ])
      })
    )

  withTimeOptions(workspaceCommand(program, 'import <files...>', "import this site's events"), SITE_ZONE).action(
    (files: string[], { timeZone, dateOrder, ...options }: ReadingOptions) =>
      inWorkspace(options, async (call) => {
        for (const path of files) {
          const { id, receipt } = await call('imports.add', { path, timeZone, dateOrder })
          warnOfSkipped(path, receipt)
          const zone = receipt.assumedZone ? ` Times without a zone were read in ${receipt.assumedZone}.` : ''
          print(
            `Import ${id}, ${path}: ${counted(receipt.used, 'record')} from ${receipt.first} to ${receipt.last}.${zone}`
          )
        }
      })
  )

  const source = program.command('source').description("add, list, rank or remove vendors' sources")
  withTimeOptions(workspaceCommand(source, 'add <file>', 'add a network, or a data file to learn one from'), SITE_ZONE)
    .option('--name <name>', "what to call it (default: the file's name)")
    .action(
      (path: string, { name = basename(path), timeZone, dateOrder, ...options }: ReadingOptions & { name?: string }) =>
        inWorkspace(options, async (call) => {
          const { id, receipt, network } = await call('sources.add', { path, name, timeZone, dateOrder })
          if (receipt) warnOfSkipped(path, receipt)
          print(`Source ${id}, ${name}: ${sizeOf(network)}.`)
        })
    )

  workspaceCommand(source, 'list', 'list the sources').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => {
      const sources = await call('sources.list', {})
      if (!sources.length) return print(NO_SOURCES)
      printTable([
        ['Id', 'Name', 'File', 'Network'],
        ...sources.map(({ id, name, file, network }) => [id, name, file, sizeOf(network)])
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
          ...ranked.map(({ id, name, summary, warning }) => {
            const [fit] = summary.fits
            return [
              id,
              name,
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
