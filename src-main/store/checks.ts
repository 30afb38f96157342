// Which events and rows of signals are still to be checked. The unit is one hour of one import, and it is checked once,
// unless its check becomes void because an import was read again.
// An hour is exempt only while the baseline in force has learned from it: it lies in that baseline's period and was
// imported before the proposal was made. A late import, or an hour that a later baseline leaves out, is checked.
import { InputError } from '#shared/errors.ts'
import type { Period, Receipt } from '#shared/events.ts'
import type { Check } from '#shared/findings.ts'
import type { ReadSettings } from '#shared/workspace.ts'
import { HOUR } from '../network/buckets.ts'
import { keptImports, type KeptImport } from './imports.ts'
import { storedHour } from './learning.ts'
import type { Sql } from './sql.ts'

const HOURS = 'import_hours, (SELECT * FROM baselines ORDER BY number DESC LIMIT 1)'
const WAITS = `(checked_in IS NULL OR checked_in IN void_checks)
  AND NOT (import <= last_import AND hour * ${HOUR} >= period_from AND hour * ${HOUR} < period_until)`
const UNCHECKED = `${HOURS} WHERE ${WAITS}`

export interface Unchecked extends KeptImport {
  hours: Set<number>
  events: number
}

export const countUncheckedImports = (db: Sql): number => db.value(`SELECT count(DISTINCT import) FROM ${UNCHECKED}`)!

const WITHIN = `import_hours WHERE (hour + 1) * ${HOUR} > ? AND hour * ${HOUR} < ?`

type RowHour = Record<'first' | 'last' | 'rows', number>

/** Earliest events first. */
function importsOf(db: Sql, hours: string, ...values: number[]): Unchecked[] {
  const kept = new Map(keptImports(db).map((entry) => [entry.id, entry]))
  return db
    .all<{ id: number; hours: string; events: number }>(
      `SELECT import AS id, json_group_array(hour) AS hours, sum(events) AS events FROM ${hours}
       GROUP BY import ORDER BY min(hour), import`,
      ...values
    )
    .map(({ id, hours, events }) => ({ ...kept.get(id)!, events, hours: new Set(JSON.parse(hours) as number[]) }))
}

/** The first and the last time of each hour's rows, in time order. */
const rowsOf = (db: Sql, hours: string, ...values: number[]): RowHour[] =>
  db.all(`SELECT first_row AS first, last_row AS last, rows FROM ${hours} AND rows ORDER BY first_row`, ...values)

export const listUnchecked = (db: Sql): Unchecked[] => importsOf(db, UNCHECKED)
export const uncheckedRows = (db: Sql): RowHour[] => rowsOf(db, UNCHECKED)

/** Of every hour that meets the period, checked or not. */
export const importsWithin = (db: Sql, { from, until }: Period): Unchecked[] => importsOf(db, WITHIN, from, until)
export const rowsWithin = (db: Sql, { from, until }: Period): RowHour[] => rowsOf(db, WITHIN, from, until)

/** The hours of each import's events that are checked or learned. */
export const settledHours = (db: Sql): { id: number; hour: number }[] =>
  db.all(`SELECT import AS id, hour FROM ${HOURS} WHERE events AND NOT (${WAITS})`)

/** The minutes since 1970 in which an import has events within this hour. */
export function minutesIn(db: Sql, importId: number, hour: number): number[] {
  const halves = [0, 0]
  storedHour(
    db,
    importId,
    hour
  )((_link, _count, _first, _last, early, late) => {
    halves[0] |= early
    halves[1] |= late
  })
  return Array.from({ length: 60 }, (_, minute) => minute)
    .filter((minute) => (halves[Math.floor(minute / 30)] >> (minute % 30)) & 1)
    .map((minute) => 60 * hour + minute)
}

/** How an import was read, even one that has been replaced since. */
export function readingOf(db: Sql, id: number): { sha256: string; settings: ReadSettings; receipt: Receipt } {
  const row = db.one<Record<'sha256' | 'settings' | 'receipt', string>>('SELECT * FROM imports WHERE id = ?', id)!
  return {
    sha256: row.sha256,
    settings: JSON.parse(row.settings) as ReadSettings,
    receipt: JSON.parse(row.receipt) as Receipt
  }
}

function insertCheck(db: Sql, imports: Unchecked[], terms: Omit<Check, 'id' | 'at'>): number {
  const row = 'INSERT INTO checks VALUES (NULL, :at, :baseline, :events, :threshold, :budget, :pack)'
  const check = db.run(row, { ...terms, at: Date.now() })
  for (const { id } of imports) db.run('INSERT INTO checked_imports VALUES (?, ?)', check, id)
  return check
}

/** Its events count with the check that first met them, and so not here. */
export const addRecheck = (db: Sql, imports: Unchecked[], terms: Omit<Check, 'id' | 'at' | 'events'>): number =>
  insertCheck(db, imports, { ...terms, events: 0 })

/** Stores a check of these imports. `file` stores its findings, while the void checks that it redoes can still be told. */
export function addCheck<Result>(
  db: Sql,
  imports: Unchecked[],
  terms: Omit<Check, 'id' | 'at'>,
  file: (check: number) => Result
): Result {
  const overtaken = (cause: string): InputError =>
    new InputError({ cause, remedy: 'Nothing was stored twice. Check again for what is left.' })
  if (db.value('SELECT max(number) FROM baselines') !== terms.baseline)
    throw overtaken('A new baseline was approved while these events were being checked.')
  const check = insertCheck(db, imports, terms)
  for (const { id, hours } of imports) {
    for (const hour of hours) {
      if (!db.one(`SELECT 1 FROM ${UNCHECKED} AND import = ? AND hour = ?`, id, hour))
        throw overtaken('Another check finished these events first, or their import was read again.')
      db.run('UPDATE import_hours SET checked_in = ? WHERE import = ? AND hour = ?', check, id, hour)
    }
  }
  const result = file(check)
  db.run('DELETE FROM checked_imports WHERE in_check IN void_checks')
  return result
}

/** Newest first. */
export const listChecks = (db: Sql): Check[] => db.all('SELECT * FROM checks ORDER BY id DESC')
