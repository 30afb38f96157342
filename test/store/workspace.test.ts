import { hash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { appendAudit, listAudit } from '../../src-main/store/audit.ts'
import { removeOldScratch, scratchIn } from '../../src-main/store/inputs.ts'
import { migrate, versionOf } from '../../src-main/store/migrate.ts'
import { EVERYTHING } from '../../src-main/store/sql.ts'
import { DATABASE_FILE, Workspace } from '../../src-main/store/workspace.ts'
import { temporaryFolder } from '../app/fixtures.ts'

const SITE = { name: 'North works', timeZone: 'Europe/Oslo', simulated: false }
const NOTE = { category: 'test', type: 'noted', detail: 'a note' }

function created() {
  const workspace = Workspace.create(temporaryFolder().folder, 'window', SITE, 'Operator')
  onTestFinished(() => workspace.close())
  return workspace
}

describe('a workspace', () => {
  it('reopens durable, strict and with its foreign keys on', () => {
    const workspace = created()
    expect(workspace.site).toEqual(SITE)
    expect(['journal_mode', 'synchronous', 'foreign_keys'].map((name) => workspace.value(`PRAGMA ${name}`))).toEqual([
      'wal',
      2,
      1
    ])
    expect(
      workspace.all(
        "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite%'"
      )
    ).toEqual([])
  })

  it('refuses a newer one by name and leaves it untouched', () => {
    const workspace = created()
    workspace.close()
    const file = join(workspace.folder, DATABASE_FILE)
    const db = new Sqlite(file)
    db.pragma('user_version = 999')
    db.close()
    const before = readFileSync(file)
    expect(() => Workspace.open(workspace.folder, 'window')).toThrow(/newer Plumbline, in format 999/)
    expect(readFileSync(file).equals(before)).toBe(true)
    expect(readdirSync(workspace.folder)).toEqual([DATABASE_FILE])
  })

  it.each([
    ['notes.txt', 'text'],
    [DATABASE_FILE, ''],
    [DATABASE_FILE, 'not a database '.repeat(100)]
  ])('refuses a folder with a foreign %s', (name, content) => {
    const { folder, write } = temporaryFolder()
    const file = write(name, content)
    expect(() => Workspace.open(folder, 'window')).toThrow(`${folder}: This is not a Plumbline workspace`)
    expect(() => Workspace.create(folder, 'window', SITE, 'Operator')).toThrow(folder)
    expect(readdirSync(folder)).toEqual([name])
    expect(readFileSync(file, 'utf8')).toBe(content)
  })

  it('undoes all of a write that fails', async () => {
    const workspace = created()
    const failing = workspace.write(() => {
      appendAudit(workspace, NOTE)
      throw new Error('halfway')
    })
    await expect(failing).rejects.toThrow('halfway')
    expect(listAudit(workspace, EVERYTHING).total).toBe(2)
  })

  it('goes on reading while it waits for another writer', async () => {
    const workspace = created()
    const other = new Sqlite(join(workspace.folder, DATABASE_FILE))
    other.exec('BEGIN IMMEDIATE')
    const waiting = workspace.write(() => appendAudit(workspace, NOTE))
    await setImmediate()
    expect(listAudit(workspace, EVERYTHING).total).toBe(2)
    other.close()
    await waiting
    expect(listAudit(workspace, EVERYTHING).total).toBe(3)
  })

  it("clears old unfinished work but not another program's", () => {
    const { folder } = temporaryFolder()
    const [old, fresh] = [scratchIn(folder), scratchIn(folder)]
    for (const path of [old, fresh]) mkdirSync(path)
    utimesSync(old, 0, 0)
    removeOldScratch(folder)
    expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([fresh])
  })
})

describe('migrations', () => {
  it('keep the steps before one that fails, and nothing of that one', () => {
    const db = new Sqlite(':memory:')
    expect(() => migrate(db, ['CREATE TABLE a (x)', 'CREATE TABLE b (x); NOT SQL'])).toThrow(/syntax/)
    expect(versionOf(db)).toBe(1)
    migrate(db, ['CREATE TABLE a (x)', 'CREATE TABLE b (x)'])
    expect(versionOf(db)).toBe(2)
  })
})

describe('the audit log', () => {
  it('chains each entry to the one before', async () => {
    const workspace = created()
    await workspace.write(() => appendAudit(workspace, { ...NOTE, detail: 'half a pair: \ud800' }))
    const entries = workspace.all<{ hash: string }>('SELECT * FROM audit ORDER BY id')
    expect(entries).toHaveLength(3)
    let previous = ''
    for (const { hash: stored, ...fields } of entries) {
      previous = hash('sha256', JSON.stringify([previous, ...Object.values(fields)]))
      expect(stored).toBe(previous)
    }
  })

  it.each(["UPDATE audit SET person = 'x'", 'DELETE FROM audit', 'REPLACE INTO audit SELECT * FROM audit LIMIT 1'])(
    'refuses %s',
    async (sql) => {
      const workspace = created()
      await expect(workspace.write(() => workspace.run(sql))).rejects.toThrow('cannot be changed')
    }
  )

  it('notes a clock that went back', async () => {
    const workspace = created()
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2001, 0))
    await workspace.write(() => appendAudit(workspace, NOTE))
    clock.mockRestore()
    expect(listAudit(workspace, EVERYTHING).items.map(({ type }) => type)).toEqual([
      'noted',
      'went back',
      'added',
      'created'
    ])
  })
})
