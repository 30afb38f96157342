// Mutes and maintenance windows.
import type { Command } from 'commander'
import { type Mute } from '#shared/findings.ts'
import { counted } from '#shared/format.ts'
import { once, repeated, wholeNumber } from './options.ts'
import { print, printTable } from './terminal.ts'
import { spanOf } from './wording.ts'
import { inWorkspace, REASON, workspaceCommand, type InWorkspace, type Signed } from './workspace-command.ts'

interface WindowOptions extends Signed {
  entity: string[]
  relation?: string[]
  from: string
  until: string
}

const rowOf = (mute: Mute, timeZone: string): (string | number)[] => [
  mute.id,
  mute.finding === null ? 'window' : `finding ${mute.finding}`,
  mute.undone ? 'undone' : mute.expired ? 'expired' : 'in force',
  spanOf(mute.period, timeZone),
  mute.findings,
  mute.person + (mute.approver ? `, approved by ${mute.approver}` : ''),
  `${mute.relations.join(', ') || 'signals'}: ${mute.entities.join(', ')}`,
  mute.reason
]

export function addMuteCommands(program: Command): void {
  const mute = program.command('mute').description('list and undo mutes, and add maintenance windows')

  workspaceCommand(mute, 'list', 'list the mutes and maintenance windows').action((options: InWorkspace) =>
    inWorkspace(options, async (call, { site }) => {
      const rows = (await call('mutes.list', {})).map((one) => rowOf(one, site.timeZone))
      if (rows.length) printTable([['Id', 'For', 'State', 'Period', 'Findings', 'By', 'Covers', 'Reason'], ...rows])
      else print('There is no mute or maintenance window.')
    })
  )

  workspaceCommand(mute, 'window', 'add a maintenance window')
    .requiredOption(
      '--entity <name>',
      'one that takes part; repeat it, for both ends of a link must be named',
      repeated
    )
    .option('--relation <name>', 'what they may do; may be repeated, and signals need none', repeated)
    .requiredOption('--from <time>', "its start, by the records' time", once)
    .requiredOption('--until <time>', 'its end', once)
    .requiredOption(REASON, 'why')
    .action((options: WindowOptions) =>
      inWorkspace(options, async (call, { site: { timeZone } }) => {
        const { entity: entities, relation: relations = [], reason } = options
        const { typedPeriod } = await import('../app/typed-time.ts')
        const period = typedPeriod(options, { timeZone }, { from: NaN, until: NaN })
        const { id, findings } = await call('mutes.addWindow', {
          entities,
          relations,
          period,
          reason
        })
        print(`Window ${id}, from ${spanOf(period, timeZone)}, mutes ${counted(findings, 'finding')} so far.`)
      })
    )

  workspaceCommand(mute, 'undo', 'take one back, and reopen its findings')
    .argument('<id>', 'its id in the list', wholeNumber)
    .action((id: number, options: Signed) =>
      inWorkspace(options, async (call) => {
        const reopened = await call('mutes.undo', { id })
        print(`Undone. Reopened ${counted(reopened.length, 'finding')}.`)
      })
    )
}
