// From a proposal to a baseline.
import type { Command } from 'commander'
import { InputError } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import type { Proposal, Source } from '#shared/workspace.ts'
import {
  repeated,
  wholeNumber,
  withMethodOptions,
  withPeriodOptions,
  type MethodOptions,
  type PeriodOptions
} from './options.ts'
import { print, warn } from './terminal.ts'
import { sizeOf, spanOf, transferOf } from './wording.ts'
import { inWorkspace, PERSON, workspaceCommand, type InWorkspace } from './workspace-command.ts'

function sourceId(sources: Source[], typed: string): number {
  const source = sources.find(({ name }) => name === typed) ?? sources.find(({ id }) => String(id) === typed)
  if (source) return source.id
  throw new InputError({
    cause: `There is no source "${typed}".`,
    remedy: 'Give a name or an id from: plumbline source list'
  })
}

function printProposal({ id, period, network, transfer, review }: Proposal, timeZone: string): void {
  print(`Proposal ${id}, from ${spanOf(period, timeZone)}: ${sizeOf(network)}.`, `${transferOf(transfer)}.`)
  if (network.linksByOrigin.accepted)
    print(`It holds ${counted(network.linksByOrigin.accepted, 'link')} of accepted findings.`)
  if (review?.withheldLinks) print(`It leaves out ${counted(review.withheldLinks, 'link')} of incidents.`)
  if (review?.learnedFindings)
    warn(
      `Its period holds links of ${counted(review.learnedFindings, 'undecided or dismissed finding')}, which it takes as normal.`
    )
}

export function addBaselineCommands(program: Command): void {
  withMethodOptions(
    withPeriodOptions(workspaceCommand(program, 'propose', 'learn a period and complete it from the sources'), 'events')
  )
    .option('--source <name or id>', 'a source to draw on; may be repeated (default: all)', repeated)
    .action((options: InWorkspace & PeriodOptions & MethodOptions & { source?: string[] }) =>
      inWorkspace(options, async (call, { site: { timeZone } }) => {
        const { typedPeriod } = await import('../app/typed-time.ts')
        const { suggested } = await call('imports.activity', {})
        if (!suggested)
          throw new InputError({ cause: 'Nothing is imported yet.', remedy: 'Begin with: plumbline import FILE' })
        const all = await call('sources.list', {})
        const sources = options.source?.map((typed) => sourceId(all, typed)) ?? all.map(({ id }) => id)
        const { method, seed } = options
        const proposal = await call('transfer.run', {
          sources,
          period: typedPeriod(options, { timeZone }, suggested),
          method,
          seed
        })
        printProposal(proposal, timeZone)
      })
    )

  workspaceCommand(program, 'approve', 'make a proposal the baseline')
    .argument('<proposal>', 'its number, as propose printed it', wholeNumber)
    .requiredOption(PERSON, 'who approves')
    .action((id: number, options: InWorkspace & { person: string }) =>
      inWorkspace(options, async (call) => {
        const { number, network, approvedBy } = await call('proposal.approve', { id, person: options.person })
        print(`Baseline ${number}, approved by ${approvedBy}: ${sizeOf(network)}.`)
      })
    )
}
