// The proposal's sensitive links, which are approved one by one.
import type { Command } from 'commander'
import { InputError } from '#shared/errors.ts'
import { endsOnly } from '#shared/events.ts'
import { formatShare } from '#shared/format.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { SensitiveLink } from '#shared/workspace.ts'
import type { Call } from './door.ts'
import { allOf } from './lookups.ts'
import { wholeNumber } from './options.ts'
import { print, printTable } from './terminal.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

const sensitiveLinks = (call: Call): Promise<SensitiveLink[]> => allOf((range) => call('proposal.sensitive', range))

export function addHeldCommands(program: Command): void {
  const held = program.command('held').description("list and approve the proposal's sensitive links")

  workspaceCommand(held, 'list', 'list them with their hazards').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => {
      const [proposal, links] = [await call('proposal.get', {}), await sensitiveLinks(call)]
      if (!proposal) return print('No proposal is waiting. Make one with: plumbline propose')
      print(`Proposal ${proposal.id}${links.length ? ':' : ' has no sensitive link.'}`)
      if (links.length)
        printTable([
          ['Number', 'Probability', 'State', 'Hazard', 'Link'],
          ...links.map((link, i) => [
            i + 1,
            formatShare(link.confidence),
            link.approval ? `approved by ${link.approval.person}` : 'held',
            link.hazard,
            linkInWords(link)
          ])
        ])
    })
  )

  for (const approved of [true, false])
    workspaceCommand(held, approved ? 'approve' : 'undo', approved ? 'approve one as normal' : 'hold one again')
      .argument('<proposal>', "the proposal's number", wholeNumber)
      .argument('<link>', "the link's number in the list", wholeNumber)
      .action((id: number, number: number, options: InWorkspace) =>
        inWorkspace(options, async (call) => {
          const link = (await sensitiveLinks(call))[number - 1]
          if (!link)
            throw new InputError({ cause: `There is no sensitive link ${number}.`, remedy: 'See: plumbline held list' })
          await call('proposal.decideLink', { id, link: endsOnly(link), approved })
          print(`${approved ? 'Approved' : 'Held again'}: ${linkInWords(link)}. ${link.hazard}`)
        })
      )
}
