import { resolve } from 'node:path'
import type { Command } from 'commander'
import { counted } from '#shared/format.ts'
import { withApp, type Call } from './door.ts'
import { print, printTable } from './terminal.ts'
import { fatesInWords, spanOf, transferDetails, transferOf } from './wording.ts'

const FINDINGS_SHOWN = 10

/** Does only the steps that an earlier run into the same folder has left. */
async function demo(folder: string, call: Call): Promise<void> {
  const { site, baseline, hasProposal, simulatedDayWaiting, path } = await call('sample.open', {})
  print(`${site.name}: all of its data is simulated.`)
  if (baseline === null) {
    const sources = (await call('sources.list', {})).map(({ id }) => id)
    const period = (await call('imports.activity', {})).suggested!
    const { id } = hasProposal ? (await call('proposal.get', {}))! : await call('transfer.run', { sources, period })
    await call('proposal.approve', { id })
  }
  const [{ number, period, transfer }] = await call('baselines.list', {})
  print(
    `Baseline ${number}, from ${spanOf(period, site.timeZone)}: ${transferOf(transfer)}.`,
    ...transferDetails(transfer)
  )

  if (simulatedDayWaiting) await call('sample.importNextDay', {})
  await call('findings.check', {})
  const {
    items,
    total,
    counts: lists
  } = await call('findings.list', { show: 'open', offset: 0, limit: FINDINGS_SHOWN })
  print(`The next day gave ${counted(total, 'finding')}${total > items.length ? `; the worst ${items.length}` : ''}:`)
  if (total) printTable(items.map(({ severity, summary }) => ['', severity, summary]))
  print(`Kept under the threshold: ${counted(lists.under, 'finding')}.`)

  const { counts } = await call('baselines.review', { show: 'overdue', offset: 0, limit: 1 })
  print(fatesInWords(counts))

  const { pdf } = await call('reports.create', { path: folder })
  print(`Workspace: ${path}`, `Report: ${pdf}`)
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('run the whole job on the simulated plant, ending in a report')
    .option('--out <folder>', 'where its workspace and report go', 'plumbline-demo')
    .action(({ out }: { out: string }) => withApp(resolve(out), (call) => demo(resolve(out), call)))
}
