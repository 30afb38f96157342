// A small made-up site, and the steps that are interrupted in it.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createApp, type App } from '../../src-main/app/app.ts'
import type { CallOptions } from '../../src-main/app/jobs.ts'

export const APPROVER = { name: 'Approver', passphrase: 'a made-up passphrase' }
export const STEPS = ['import', 'transfer', 'approval', 'migration'] as const
export type Step = (typeof STEPS)[number]

export const hourAt = (hour: number): number => Date.UTC(2026, 2, 2) + hour * 3_600_000
export const LEARNED = { from: hourAt(0), until: hourAt(48) }

/** A later format, in two steps that each rewrite enough pages to be hit. */
export const LATER_MIGRATIONS = ['second', 'third'].map(
  (name) => `
    CREATE TABLE ${name} AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
      SELECT i, hex(zeroblob(20)) AS text FROM n;
    CREATE INDEX ${name}_by_text ON ${name} (text, i);
    ALTER TABLE imports ADD COLUMN ${name} TEXT;`
)

/** Each hour the panel reads every controller. */
export function eventTable(from: number, until: number, controllers: number, ...extra: string[]): string {
  const rows = ['time,source,source_type,relation,target,target_type']
  for (let hour = from; hour < until; hour++)
    for (let plc = 0; plc < controllers; plc++)
      rows.push(`${new Date(hourAt(hour + plc / controllers)).toISOString()},panel,host,reads,plc-${plc},host`)
  return [...rows, ...extra, ''].join('\n')
}

export const quickApp = (dataFolder: string): App =>
  createApp({ door: 'command line', dataFolder, guard: { cost: 16, refusalPauseMs: 0 } })

export async function signedIn(workspace: string): Promise<App> {
  const app = quickApp(workspace)
  await app.call('workspace.open', { path: workspace })
  await app.call('people.signIn', APPROVER)
  return app
}

export function writeIn(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

/** With two days of events and a source. Its inputs are written to `files`. */
export async function foundSite(workspace: string, files: string): Promise<App> {
  const app = quickApp(files)
  const { name: approver, passphrase } = APPROVER
  await app.call('workspace.create', { path: workspace, site: 'Made-up works', timeZone: 'UTC', approver, passphrase })
  await app.call('settings.chooseBackend', { choice: 'wasm' })
  await app.call('imports.add', { path: writeIn(files, 'days.csv', eventTable(0, 48, 4)) })
  await app.call('sources.add', {
    path: writeIn(files, 'vendor.csv', eventTable(-240, 0, 6)),
    name: 'Vendor',
    acceptUnsigned: true
  })
  return app
}

export const takeStep = {
  import: (app: App, file: string, options: CallOptions) => app.call('imports.add', { path: file }, options),
  transfer: (app: App, _: string, options: CallOptions) =>
    app.call('transfer.run', { sources: [1], period: LEARNED }, options),
  approval: (app: App, _: string, options: CallOptions) => app.call('proposal.approve', { id: 1 }, options)
}
