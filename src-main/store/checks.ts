// Which events are still to be checked. The unit is one hour of one import, and it is checked once, ever.
// An hour is exempt only while the baseline in force has learned from it: it lies in that baseline's period and was
// imported before the proposal was made. A late import, or an hour that a later baseline leaves out, is checked.
import { InputError } from '#shared/errors.ts'
import { HOUR } from '../network/buckets.ts'
import { keptImports, type KeptImport } from './imports.ts'
import type { Sql } from './sql.ts'

const UNCHECKED = `
  import_hours, (SELECT * FROM baselines ORDER BY number DESC LIMIT 1)
  WHERE checked_against IS NULL
    AND NOT (import <= last_import AND hour * ${HOUR} >= period_from AND hour * ${HOUR} < period_until)`

export interface Unchecked extends KeptImport {
  hours: Set<number>
  events: number
}

export const countUncheckedImports = (db: Sql): number => db.value(`SELECT count(DISTINCT import) FROM ${UNCHECKED}`)!

/** Earliest events first. */
export function listUnchecked(db: Sql): Unchecked[] {
  const kept = new Map(keptImports(db).map((entry) => [entry.id, entry]))
  return db
    .all<{ id: number; hours: string; events: number }>(
      `SELECT import AS id, json_group_array(hour) AS hours, sum(events) AS events FROM ${UNCHECKED}
       GROUP BY import ORDER BY min(hour), import`
    )
    .map(({ id, hours, events }) => ({ ...kept.get(id)!, events, hours: new Set(JSON.parse(hours) as number[]) }))
}

export function markChecked(db: Sql, imports: Unchecked[], baseline: number): void {
  const overtaken = (cause: string): InputError =>
    new InputError({ cause, remedy: 'Nothing was stored twice. Check again for what is left.' })
  if (db.value('SELECT max(number) FROM baselines') !== baseline)
    throw overtaken('A new baseline was approved while these events were being checked.')
  for (const { id, hours } of imports) {
    for (const hour of hours) {
      if (db.value('SELECT checked_against FROM import_hours WHERE import = ? AND hour = ?', id, hour) !== null)
        throw overtaken('Another check finished these events first.')
      db.run('UPDATE import_hours SET checked_against = ? WHERE import = ? AND hour = ?', baseline, id, hour)
    }
  }
}
