// The site's alert budget and knowledge pack.
import type { Command } from 'commander'
import type { DetectionSettings } from '#shared/findings.ts'
import { budgetNumber, once } from './options.ts'
import { print, printTable } from './terminal.ts'
import { inWorkspace, PERSON, workspaceCommand, type InWorkspace, type Signed } from './workspace-command.ts'

const printSettings = ({ budget, pack }: DetectionSettings): void =>
  printTable([
    ['Alert budget', `${budget} a day`],
    ['Knowledge pack', `${pack.name} ${pack.version}${pack.builtIn ? ' (built in)' : ''}`]
  ])

export function addSettingCommands(program: Command): void {
  const settings = program.command('settings').description('show or change the alert budget and the knowledge pack')
  const change = (usage: string, description: string): Command =>
    workspaceCommand(settings, usage, description).requiredOption(PERSON, 'who changes it')

  workspaceCommand(settings, 'show', 'show those in force').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => printSettings(await call('settings.detection', {})))
  )
  change('budget', 'set the alert budget')
    .argument('<number>', 'findings a day that ordinary work may bring', budgetNumber)
    .action((budget: number, { person, ...options }: Signed) =>
      inWorkspace(options, async (call) => printSettings(await call('settings.setBudget', { budget, person })))
    )
  change('load-pack', 'replace the knowledge pack')
    .argument('<file>', 'the pack, as JSON')
    .action((path: string, { person, ...options }: Signed) =>
      inWorkspace(options, async (call) => printSettings(await call('settings.loadPack', { path, person })))
    )
  change('reset-pack', 'go back to the built-in knowledge pack').action(({ person, ...options }: Signed) =>
    inWorkspace(options, async (call) => printSettings(await call('settings.resetPack', { person })))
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
