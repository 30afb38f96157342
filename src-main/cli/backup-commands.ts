import type { Command } from 'commander'
import { counted } from '#shared/format.ts'
import { lostInWords, retentionInWords } from '#shared/history.ts'
import { withApp } from './door.ts'
import { once, wholeNumber } from './options.ts'
import { print, warn } from './terminal.ts'
import { inWorkspace, workspaceCommand, type InWorkspace } from './workspace-command.ts'

export function addBackupCommands(program: Command): void {
  workspaceCommand(program, 'backup', 'make a checked copy of the workspace, even while it is in use')
    .requiredOption('--out <folder>', "where to make the backup's own folder", once)
    .action((options: InWorkspace & { out: string }) =>
      inWorkspace(options, async (call) => {
        const backup = await call('backups.create', { path: options.out })
        if (backup.lost.length) warn(lostInWords(backup))
        print(`Backed up ${counted(backup.files, 'file')}. Wrote ${backup.folder}`)
      })
    )

  program
    .command('restore')
    .description('check a backup, and make a workspace of it')
    .argument('<backup>', "the backup's own folder")
    .requiredOption('--out <folder>', 'a new or empty folder', once)
    .action((path: string, { out }: { out: string }) =>
      withApp(out, async (call) => {
        await call('backups.restore', { path, into: out })
        print(`Restored the workspace in ${out}`)
      })
    )

  workspaceCommand(program, 'retention', 'show or set how long the copies of inputs are kept')
    .argument('[days]', 'days from their import, or "off"', (text) => (text === 'off' ? text : wholeNumber(text)))
    .action((days: number | 'off' | undefined, options: InWorkspace) =>
      inWorkspace(options, async (call) => {
        const asked =
          days === undefined ? call('retention.get', {}) : call('retention.set', { days: days === 'off' ? null : days })
        print(retentionInWords(await asked))
      })
    )
}
