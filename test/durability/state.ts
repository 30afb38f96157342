// What is in a workspace, and whether it is whole.
import assert from 'node:assert/strict'
import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { verifyWorkspace } from '../../src-main/app/verify/workspace.ts'
import { Workspace } from '../../src-main/store/workspace.ts'

/** These differ from run to run: times by the clock, and how long training took. */
const UNSTEADY = new Set(['at', 'imported_at', 'approved_at', 'training'])
const OF_STEPS = "category IN ('import', 'proposal', 'baseline')"

function verifyLog(entries: unknown[][]): void {
  let previous = ''
  entries.forEach((entry, i) => {
    assert.equal(entry[0], i + 1, 'an entry of the log is missing')
    previous = hash('sha256', JSON.stringify([previous, ...entry.slice(0, -1)]))
    assert.equal(entry.at(-1), previous, `entry ${i + 1} of the log does not verify`)
  })
}

/** A digest of every row that a step can change. Throws unless the database, the log and the kept inputs are whole. */
export function stateOf(workspace: string, database = 'workspace.sqlite'): string {
  const db = new Sqlite(join(workspace, database), { fileMustExist: true })
  const column = (sql: string): string[] => db.prepare<[], string>(sql).pluck().all()
  try {
    assert.equal(db.pragma('integrity_check', { simple: true }), 'ok')
    assert.deepEqual(db.pragma('foreign_key_check'), [])
    verifyLog(db.prepare<[], unknown[]>('SELECT * FROM audit ORDER BY id').raw().all())
    for (const sha256 of column('SELECT sha256 FROM imports'))
      assert.equal(hash('sha256', gunzipSync(readFileSync(join(workspace, 'inputs', `${sha256}.gz`)))), sha256)
    const rows = column(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('audit', 'sqlite_sequence') ORDER BY name"
    ).map((name) => [name, db.prepare(`SELECT * FROM ${name} ORDER BY 1`).all()])
    const logged = column(`SELECT category || type || subject FROM audit WHERE ${OF_STEPS} AND result = 'done'`)
    // Each sign-in moves the log's own counter.
    const counters = column("SELECT name || seq FROM sqlite_sequence WHERE name <> 'audit' ORDER BY name")
    const all = [db.pragma('user_version'), rows, logged, counters]
    return hash(
      'sha256',
      JSON.stringify(all, (key, value: unknown) => (UNSTEADY.has(key) ? undefined : value))
    )
  } finally {
    db.close()
  }
}

/** What `plumbline verify` finds altered. */
export async function alteredIn(folder: string): Promise<string[]> {
  const workspace = Workspace.open(folder, 'command line')
  const { altered } = await verifyWorkspace(workspace, null, () => undefined).finally(() => workspace.close())
  return altered
}
