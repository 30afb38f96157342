// Which of a source's hosts, people and signals is which of this site's.
import { Option, type Command } from 'commander'
import { counted, formatShare } from '#shared/format.ts'
import { MATCH_GROUPS, type MatchGroup } from '#shared/matches.ts'
import { allOf, chosenPeriod, sourceId } from './lookups.ts'
import { once, withPeriodOptions, type PeriodOptions } from './options.ts'
import { print, printJson, printTable } from './terminal.ts'
import { warnOfIncomplete } from './wording.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

type OfSource = InWorkspace & { source: string }

const DECISIONS = [
  ['confirm', 'confirmed', "say that the source's entity is this site's; also sets a match by hand"],
  ['reject', 'rejected', 'say that it is not'],
  ['undo', 'undone', 'take a confirmation or a rejection back']
] as const

export function addMatchCommands(program: Command): void {
  const match = program.command('match').description("list and decide a source's matches")
  const command = (usage: string, description: string): Command =>
    workspaceCommand(match, usage, description).requiredOption('--source <name or id>', 'the source', once)

  withPeriodOptions(command('list', 'list the matches, the least certain first'), 'events')
    .addOption(
      new Option('--show <which>', 'ours and theirs are those without a counterpart')
        .choices(MATCH_GROUPS)
        .default('matched')
    )
    .option('--search <text>', 'only those that hold this text')
    .option('--json', 'print JSON')
    .action((options: OfSource & PeriodOptions & { show: MatchGroup; search?: string; json?: boolean }) =>
      inWorkspace(options, async (call, { site }) => {
        const asked = {
          source: await sourceId(call, options.source),
          period: await chosenPeriod(call, options, site.timeZone),
          show: options.show,
          search: options.search
        }
        const rows = await allOf((range) => call('matches.list', { ...asked, ...range }))
        if (options.json) return printJson(rows)
        if (!rows.length) return print('None.')
        printTable([
          ['Type', 'At the source', 'Here', 'Verdict', 'By', 'Confidence', 'Activity'],
          ...rows.map((row) => [
            row.type,
            row.source,
            row.target,
            row.verdict,
            row.basis ?? '',
            row.confidence === null ? '' : formatShare(row.confidence),
            row.targetDoes || row.sourceDoes
          ])
        ])
      })
    )

  for (const [verb, verdict, description] of DECISIONS)
    command(`${verb} <theirs> <ours>`, description)
      .option('--type <type>', 'such as host, user or signal, where the name alone does not tell')
      .action((theirs: string, ours: string, { type, ...options }: OfSource & { type?: string }) =>
        inWorkspace(options, async (call) => {
          await call('matches.decide', {
            source: await sourceId(call, options.source),
            theirs,
            ours,
            type,
            verdict
          })
          print(`The match of ${theirs} with ${ours} is ${verdict}.`)
        })
      )

  command('load <file>', 'confirm the matches of an asset list').action((path: string, options: OfSource) =>
    inWorkspace(options, async (call) => {
      const { rules, incomplete } = await call('matches.load', {
        source: await sourceId(call, options.source),
        path
      })
      warnOfIncomplete(path, incomplete)
      print(`Loaded ${counted(rules, 'match', 'matches')}.`)
    })
  )
}
