// What looks suspicious in the proposal's learning period, and the strikes that keep it out.
import type { Command } from 'commander'
import { counted, formatTime } from '#shared/format.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { Call } from './door.ts'
import { wholeNumber } from './options.ts'
import { print } from './terminal.ts'
import { inWorkspace, REASON, workspaceCommand, type InWorkspace, type Signed } from './workspace-command.ts'

export async function printSuspicions(call: Call, timeZone: string, { withLinks = false } = {}): Promise<void> {
  const suspicions = await call('proposal.suspicions', {})
  if (!suspicions.length) return print('Nothing in its learning period stands out from the rest of it.')
  print(`Its learning period holds ${counted(suspicions.length, 'suspicion')}, which approval would make normal:`)
  for (const { id, severity, first, summary, evidence } of suspicions) {
    print(`  ${id}  ${severity}  ${formatTime(first, timeZone)}  ${summary}`)
    if (withLinks) print(...evidence.links.map((link) => `       ${linkInWords(link)}`))
  }
  print('Keep one out with: plumbline suspicion strike PROPOSAL NUMBER')
}

export function addSuspicionCommands(program: Command): void {
  const suspicion = program
    .command('suspicion')
    .description("list and strike what is suspicious in the proposal's period")

  workspaceCommand(suspicion, 'list', 'list them with their links, and the strikes in force').action(
    (options: InWorkspace) =>
      inWorkspace(options, async (call, { site }) => {
        const proposal = await call('proposal.get', {})
        print(proposal ? `Proposal ${proposal.id}.` : 'No proposal is waiting.')
        if (proposal) await printSuspicions(call, site.timeZone, { withLinks: true })
        for (const { id, links, person, reason, summary } of await call('strikes.list', {}))
          print(`Strike ${id}, of ${counted(links, 'link')}, by ${person} (${reason}): ${summary}`)
      })
  )

  workspaceCommand(suspicion, 'strike', "keep one's links out of this and later proposals")
    .argument('<proposal>', "the proposal's number", wholeNumber)
    .argument('<number>', "the suspicion's number", wholeNumber)
    .requiredOption(REASON, 'why')
    .action((id: number, number: number, { reason, ...options }: Signed) =>
      inWorkspace(options, async (call, { site }) => {
        const next = await call('proposal.strike', { id, suspicion: number, reason })
        print(`Struck. Proposal ${next.id} replaces proposal ${id}.`)
        await printSuspicions(call, site.timeZone)
      })
    )

  workspaceCommand(suspicion, 'undo', 'take a strike back')
    .argument('<strike>', "the strike's number", wholeNumber)
    .action((id: number, options: Signed) =>
      inWorkspace(options, async (call) => {
        await call('strikes.undo', { id })
        print(`Strike ${id} is undone. The next proposal may learn its links.`)
      })
    )
}
