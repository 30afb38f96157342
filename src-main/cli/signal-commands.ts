// The signals that a workspace holds.
import type { Command } from 'commander'
import { formatCount } from '#shared/format.ts'
import { rangeInWords } from '#shared/signal-wording.ts'
import { allOf } from './lookups.ts'
import { print, printJson, printTable } from './terminal.ts'
import { spanOf } from './wording.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

export function addSignalCommands(program: Command): void {
  workspaceCommand(program, 'signals', 'list the signals, with what the baseline knows of them')
    .option('--search <text>', 'only those whose name holds this text')
    .option('--json', 'print JSON')
    .action((options: InWorkspace & { search?: string; json?: boolean }) =>
      inWorkspace(options, async (call, { site }) => {
        const signals = await allOf((range) => call('signals.list', { search: options.search, ...range }))
        if (options.json) return printJson(signals)
        if (!signals.length) return print('None.')
        printTable([
          ['Signal', 'Samples', 'Period', 'Normal', 'Expected from'],
          ...signals.map(({ name, unit, samples, period, learned }) => [
            name,
            formatCount(samples),
            spanOf(period, site.timeZone),
            learned ? rangeInWords(learned.least, learned.most, unit) : 'not in the baseline',
            learned?.inputs.join(', ') ?? ''
          ])
        ])
      })
    )
}
