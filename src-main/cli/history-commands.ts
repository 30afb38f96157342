// Earlier baselines and past periods.
import type { Command } from 'commander'
import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import { counted, formatCount, formatTime } from '#shared/format.ts'
import {
  changesInWords,
  DIFFERENCES,
  hoursSpanned,
  recheckInWords,
  replayInWords,
  standingInWords
} from '#shared/history.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { Call } from './door.ts'
import { allOf } from './lookups.ts'
import { once, wholeNumber, withPeriodOptions, type PeriodOptions } from './options.ts'
import { print, printTable } from './terminal.ts'
import { sizeOf, spanOf } from './wording.ts'
import { inWorkspace, REASON, workspaceCommand, type InWorkspace } from './workspace-command.ts'

/** An end that is not given is that of all the imports. */
async function pastPeriod(call: Call, options: PeriodOptions, timeZone: string): Promise<Period> {
  const { typedPeriod } = await import('../app/typed-time.ts')
  const { hours } = await call('imports.activity', {})
  return typedPeriod(options, { timeZone }, hoursSpanned(hours))
}

export function addVersionCommands(baseline: Command): void {
  workspaceCommand(baseline, 'compare', 'list the links that were added, removed and changed between two')
    .argument('<from>', "the first baseline's number", wholeNumber)
    .argument('<to>', "the second baseline's number", wholeNumber)
    .action((from: number, to: number, options: InWorkspace) =>
      inWorkspace(options, async (call) => {
        for (const show of DIFFERENCES) {
          const links = await allOf((range) => call('history.compare', { from, to, show, ...range }))
          print(`${counted(links.length, 'link')} ${show}`)
          for (const link of links)
            print(`  ${linkInWords(link)}: ${link.before ? changesInWords(link.before, link) : link.origin}`)
        }
      })
    )
  workspaceCommand(baseline, 'restore', 'approve an earlier one anew, under the next number')
    .argument('<number>', "the earlier baseline's number", wholeNumber)
    .requiredOption(REASON, 'why', once)
    .action((number: number, options: InWorkspace & { reason: string }) =>
      inWorkspace(options, async (call) => {
        const made = await call('baselines.restore', { number, reason: options.reason })
        print(
          `Baseline ${made.number} restores baseline ${number}, approved by ${made.approvedBy}: ${sizeOf(made.network)}.`
        )
      })
    )
}

export function addHistoryCommands(program: Command): void {
  withPeriodOptions(workspaceCommand(program, 'search', "list an entity's links in a past period"), 'hours')
    .argument('<entity>', 'its name, or a part of it')
    .option('--hours', 'list its events by hour too')
    .action((entity: string, options: InWorkspace & PeriodOptions & { hours?: true }) =>
      inWorkspace(options, async (call, { site: { timeZone } }) => {
        const asked = { entity, period: await pastPeriod(call, options, timeZone) }
        const at = (time: number): string => formatTime(time, timeZone)
        const links = await allOf((range) => call('history.search', { ...asked, ...range }))
        print(`${counted(links.length, 'link')} from ${spanOf(asked.period, timeZone)}.`)
        if (!links.length) return
        printTable([
          ['Link', 'Events', 'Hours', 'First', 'Last'],
          ...links.map((link) => [
            linkInWords(link),
            formatCount(link.count),
            link.hours,
            at(link.first),
            at(link.last)
          ])
        ])
        if (!options.hours) return
        const { activity } = await call('history.search', { ...asked, offset: 0, limit: 1 })
        printTable([['Hour', 'Events'], ...activity.map(({ start, events }) => [at(start), formatCount(events)])])
      })
    )

  withPeriodOptions(workspaceCommand(program, 'recheck', 'check a past period again, against any baseline'), 'hours')
    .requiredOption('--baseline <number>', 'the baseline to check against', wholeNumber)
    .option('--keep', 'store the findings that are not stored yet')
    .action((options: InWorkspace & PeriodOptions & { baseline: number; keep?: true }) =>
      inWorkspace(options, async (call, { site: { timeZone } }) => {
        const { baseline, keep = false } = options
        const result = await call('history.recheck', {
          baseline,
          keep,
          period: await pastPeriod(call, options, timeZone)
        })
        print(recheckInWords(result))
        for (const finding of result.findings)
          print(
            `  ${finding.severity}, ${formatTime(finding.first, timeZone)}: ${finding.summary} (${standingInWords(finding)})`
          )
      })
    )

  workspaceCommand(program, 'reproduce', 'replay every check, and say whether the findings agree').action(
    (options: InWorkspace) =>
      inWorkspace(options, async (call) => {
        const replays = await call('history.reproduce', {})
        if (!replays.length) print('There has been no check yet.')
        for (const replay of replays) print(replayInWords(replay), ...replay.notes.map((note) => `  ${note}`))
        const failed = replays.filter(({ outcome }) => outcome !== 'agrees').length
        if (failed)
          throw new InputError({
            cause: `${formatCount(failed)} of ${counted(replays.length, 'check')} could not be reproduced.`,
            remedy: 'The reasons are listed above.'
          })
      })
  )
}
