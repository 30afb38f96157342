import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { onTestFinished } from 'vitest'

// Most of a test's time goes into starting workers and commands, which share their compiled sources this way.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, '../../node_modules/.cache/compiled')

export const person = 'Operator'
export const passphrase = 'four words on a card'
/** The part of `workspace.create` that names the first approver, who is then signed in. */
export const founder = { approver: person, passphrase }
export const QUICK_GUARD = { cost: 16, refusalPauseMs: 0 }

export const HOUR = 3_600_000
export const START = Date.UTC(2026, 2, 2)
export const hours = (from: number, until: number) => ({ from: START + from * HOUR, until: START + until * HOUR })

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const path = (name: string) => join(folder, name)
  const write = (name: string, content: string | Uint8Array) => {
    writeFileSync(path(name), content)
    return path(name)
  }
  return { folder, path, write }
}

export const row = (hour: number, source: string, relation: string, target: string) =>
  `${new Date(START + hour * HOUR).toISOString()},${source},host,${relation},${target},host`

export const table = (...rows: string[]) =>
  ['time,source,source_type,relation,target,target_type', ...rows, ''].join('\n')

/** Three events an hour, over three links. */
export const routine = (from: number, until: number) =>
  Array.from({ length: until - from }, (_, i) => [
    row(from + i, 'hmi', 'reads', 'plc1'),
    row(from + i + 0.25, 'hmi', 'reads', 'plc2'),
    row(from + i + 0.5, 'historian', 'reads', 'hmi')
  ]).flat()

/** Every row and every kept file of a workspace, bar the log's entries for what failed. */
export function everythingIn(workspace: string) {
  const db = new Sqlite(join(workspace, 'workspace.sqlite'))
  const tables = db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'sqlite_sequence'")
    .pluck()
    .all() as string[]
  const rows = tables.map((name) => [
    name,
    db.prepare(`SELECT * FROM ${name} ${name === 'audit' ? "WHERE result = 'done'" : ''}`).all()
  ])
  db.close()
  const files = readdirSync(workspace, { recursive: true, encoding: 'utf8' })
  return { rows, files: files.filter((name) => !name.startsWith('workspace.sqlite')).sort() }
}

export const FILE_CONTEXT = { times: { timeZone: 'UTC' }, onProgress: () => undefined }
