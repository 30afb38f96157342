// The site's alert budget and knowledge pack.
import type { Command } from 'commander'
import type { DetectionSettings } from '#shared/findings.ts'
import { budgetNumber, once } from './options.ts'
import { print, printTable } from './terminal.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

const printSettings = ({ budget, pack }: DetectionSettings): void =>
  printTable([
    ['Alert budget', `${budget} a day`],
    ['Knowledge pack', `${pack.name} ${pack.version}${pack.builtIn ? ' (built in)' : ''}`]
  ])

export function addSettingCommands(program: Command): void {
  const settings = program.command('settings').description('show or change the alert budget and the knowledge pack')

  workspaceCommand(settings, 'show', 'show those in force').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => printSettings(await call('settings.detection', {})))
  )
  workspaceCommand(settings, 'budget', 'set the alert budget')
    .argument('<number>', 'findings a day that ordinary work may bring', budgetNumber)
    .action((budget: number, options: InWorkspace) =>
      inWorkspace(options, async (call) => printSettings(await call('settings.setBudget', { budget })))
    )
  workspaceCommand(settings, 'load-pack', 'replace the knowledge pack')
    .argument('<file>', 'the pack, as JSON')
    .action((path: string, options: InWorkspace) =>
      inWorkspace(options, async (call) => printSettings(await call('settings.loadPack', { path })))
    )
  workspaceCommand(settings, 'reset-pack', 'go back to the built-in knowledge pack').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => printSettings(await call('settings.resetPack', {})))
  )
  workspaceCommand(settings, 'save-pack', 'write the knowledge pack in force to a file')
    .requiredOption('--out <file>', 'the file to write', once)
    .action((options: InWorkspace & { out: string }) =>
      inWorkspace(options, async (call) => {
        await call('settings.savePack', { path: options.out })
        print(`Wrote ${options.out}`)
      })
    )
}
