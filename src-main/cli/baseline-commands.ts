// From a proposal to a baseline.
import { Option, type Command } from 'commander'
import type { BackendChoice } from '#shared/backends.ts'
import { counted, formatCount, formatTime } from '#shared/format.ts'
import { signerInWords } from '#shared/packages.ts'
import { backendInWords, driftInWords, rehearsalInWords } from '#shared/training.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import { FATES, type Fate, type Proposal } from '#shared/workspace.ts'
import { addVersionCommands } from './history-commands.ts'
import { allOf, chosenPeriod, sourceId } from './lookups.ts'
import {
  backendOption,
  NETWORK_OUT,
  once,
  repeated,
  wholeNumber,
  withMethodOptions,
  withPeriodOptions,
  type MethodOptions,
  type PeriodOptions
} from './options.ts'
import { printSuspicions } from './suspicion-commands.ts'
import { print, warn } from './terminal.ts'
import { fatesInWords, sizeOf, spanOf, transferDetails, transferOf } from './wording.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

function printProposal({ id, period, network, transfer, review, changes }: Proposal, timeZone: string): void {
  print(
    `Proposal ${id}, from ${spanOf(period, timeZone)}: ${sizeOf(network)}.`,
    `${transferOf(transfer)}.`,
    ...transferDetails(transfer)
  )
  if (changes.confirmed || changes.retired)
    print(
      `Of the baseline's links, ${formatCount(changes.confirmed)} transferred ones were seen in this period, and ${formatCount(changes.retired)} are retired as overdue or vanished. See the transferred ones with: plumbline transferred`
    )
  if (network.linksByOrigin.accepted)
    print(`It holds ${counted(network.linksByOrigin.accepted, 'link')} of accepted findings.`)
  if (review?.withheldLinks) print(`It leaves out ${counted(review.withheldLinks, 'link')} of incidents and strikes.`)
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
        const period = await chosenPeriod(call, options, timeZone)
        const sources = options.source
          ? await Promise.all(options.source.map((typed) => sourceId(call, typed)))
          : (await call('sources.list', {})).flatMap(({ id, revoked }) => (revoked ? [] : [id]))
        const proposal = await call('transfer.run', { sources, period, method: options.method, seed: options.seed })
        printProposal(proposal, timeZone)
        if (proposal.transfer.heldLinks) print('See the held links with: plumbline held list')
        await printSuspicions(call, timeZone)
      })
    )

  workspaceCommand(program, 'transferred', "show what has become of the baseline's transferred links")
    .addOption(new Option('--show <which>', 'which to list').choices(FATES).default('overdue'))
    .action((options: InWorkspace & { show: Fate }) =>
      inWorkspace(options, async (call) => {
        const { show } = options
        const { counts } = await call('baselines.review', { show, offset: 0, limit: 1 })
        const links = await allOf((range) => call('baselines.review', { show, ...range }))
        print(fatesInWords(counts), ...links.map((link) => `  ${show}: ${linkInWords(link)}`))
      })
    )

  workspaceCommand(program, 'approve', 'train a model on a proposal, and make them the baseline')
    .argument('<proposal>', 'its number, as propose printed it', wholeNumber)
    .addOption(backendOption())
    .action((id: number, options: InWorkspace & { backend?: BackendChoice }) =>
      inWorkspace(options, async (call) => {
        const { backend } = options
        const { number, network, approvedBy, training } = await call('proposal.approve', { id, backend })
        if (training.notice) warn(training.notice)
        print(
          `Baseline ${number}, approved by ${approvedBy}: ${sizeOf(network)}.`,
          `${backendInWords(training)} ${rehearsalInWords(training.auc)}`
        )
      })
    )

  const baseline = program.command('baseline').description('list, compare, restore or export the baselines')
  addVersionCommands(baseline)
  workspaceCommand(baseline, 'list', 'list them with their models, the one in force first').action(
    (options: InWorkspace) =>
      inWorkspace(options, async (call, { site: { timeZone } }) => {
        const baselines = await call('baselines.list', {})
        if (!baselines.length) print('There is no baseline yet. Make a proposal with: plumbline propose')
        for (const [i, { number, period, network, approvedBy, approvedAt, training, drewOn }] of baselines.entries()) {
          const details = [
            `Approved by ${approvedBy} at ${formatTime(approvedAt, timeZone)}.`,
            baselines[i].restores && `It restores baseline ${baselines[i].restores}.`,
            ...drewOn.map((source) => `Source ${source.name}. ${signerInWords(source)}.`),
            backendInWords(training),
            training.notice,
            rehearsalInWords(training.auc),
            i === 0 && driftInWords(await call('baselines.drift', {}))
          ]
          print(
            `Baseline ${number}, from ${spanOf(period, timeZone)}: ${sizeOf(network)}.`,
            ...details.filter(Boolean).map((line) => `  ${line}`)
          )
        }
      })
  )
  workspaceCommand(baseline, 'export', 'write one as a network file; a .plnet carries its model')
    .argument('<number>', "the baseline's number", wholeNumber)
    .requiredOption('--out <file>', NETWORK_OUT, once)
    .action((number: number, options: InWorkspace & { out: string }) =>
      inWorkspace(options, async (call) => {
        await call('baselines.export', { number, path: options.out })
        print(`Exported baseline ${number}. Wrote ${options.out}`)
      })
    )
}
