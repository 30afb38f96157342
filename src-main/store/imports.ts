import { deflateSync, inflateSync } from 'node:zlib'
import type { Period, Receipt } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import { mappingOnly } from '#shared/mapping.ts'
import type { ActiveHour, Import, ReadSettings } from '#shared/workspace.ts'
import { HOUR } from '../network/buckets.ts'
import type { Learner } from '../network/learner.ts'
import type { Duplicates } from '../readers/overlap/duplicates.ts'
import type { Extent } from '../readers/overlap/extent.ts'
import type { Series } from '../signals/history.ts'
import { appendAudit } from './audit.ts'
import { addBuckets } from './links.ts'
import { addSignals } from './signals.ts'
import type { Packed, Sql } from './sql.ts'

/** All that it takes to read a kept file again with the same result. */
export interface KeptImport extends Pick<Import, 'id' | 'file' | 'sha256' | 'bytes' | 'feed'> {
  settings: ReadSettings
  isCutOff: boolean
  simulated: boolean
  extent: Extent
  duplicates?: Duplicates
  kind: Receipt['kind']
  /** Retention has dropped its kept copy. */
  isDropped?: boolean
}

interface NewImport extends Omit<KeptImport, 'id' | 'kind'> {
  /** What its feed is told by. */
  pattern: string
  host: string
  receipt: Receipt
  learner: Learner
  series: Series[]
}

export function addImport(db: Sql, entry: NewImport): Import {
  const { file, sha256, bytes, feed, receipt, duplicates } = entry
  const importedAt = Date.now()
  // The mapping that was used is kept, whatever is remembered later.
  const settings = {
    ...entry.settings,
    remembered: undefined,
    mapping: receipt.mapping && mappingOnly(receipt.mapping)
  }
  const id = db.run(
    'INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)',
    ...[file, sha256, bytes, importedAt, feed, entry.pattern, entry.host, JSON.stringify(settings)],
    ...[Number(entry.isCutOff), Number(entry.simulated), JSON.stringify(entry.extent)],
    ...[duplicates ? deflateSync(duplicates) : null, JSON.stringify(receipt)]
  )
  db.run('DELETE FROM dropped_inputs WHERE sha256 = ?', sha256)
  addBuckets(db, id, entry.learner)
  addSignals(db, id, entry.series)
  const detail = `${file}: ${counted(receipt.records, 'record')}, ${receipt.records - receipt.used} skipped, SHA-256 ${sha256}`
  appendAudit(db, { category: 'import', type: 'added', subject: id, detail })
  return { id, file, sha256, bytes, importedAt, feed, receipt }
}

/** The old row stays, for the baselines that name it, but its events count no more. */
export function replaceImport(db: Sql, { id, file }: KeptImport, by: number): void {
  db.run('DELETE FROM buckets WHERE import = ?', id)
  db.run('DELETE FROM signal_times WHERE import = ?', id)
  db.run('DELETE FROM import_hours WHERE import = ?', id)
  db.run('UPDATE imports SET replaced_by = ? WHERE id = ?', by, id)
  appendAudit(db, {
    category: 'import',
    type: 'replaced',
    subject: id,
    detail: `${file} was read again as import ${by}`
  })
}

export const listImports = (db: Sql): Import[] =>
  db
    .all<Packed<Import, 'receipt'>>(
      'SELECT id, file, sha256, bytes, imported_at AS importedAt, feed, receipt FROM imports_in_force ORDER BY id'
    )
    .map((row) => ({ ...row, receipt: JSON.parse(row.receipt) as Receipt }))

export const keptImports = (db: Sql): KeptImport[] =>
  db
    .all<Packed<KeptImport, 'settings' | 'extent'>>(
      `SELECT id, file, sha256, bytes, feed, settings, is_cut_off AS isCutOff, simulated, extent, duplicates,
         receipt ->> 'kind' AS kind, sha256 IN (SELECT sha256 FROM dropped_inputs) AS isDropped
       FROM imports_in_force ORDER BY id`
    )
    .map((row) => ({
      ...row,
      settings: JSON.parse(row.settings) as ReadSettings,
      extent: JSON.parse(row.extent) as Extent,
      isCutOff: Boolean(row.isCutOff),
      isDropped: Boolean(row.isDropped),
      simulated: Boolean(row.simulated),
      duplicates: row.duplicates ? inflateSync(row.duplicates) : undefined
    }))

export const lastImport = (db: Sql): number => db.value('SELECT coalesce(max(id), 0) FROM imports')!

export const activeHours = (db: Sql): ActiveHour[] =>
  db.all(
    `SELECT hour * ${HOUR} AS start, sum(events) AS events, sum(rows) AS rows FROM import_hours GROUP BY hour ORDER BY hour`
  )

/** The whole hours that hold all that was imported. */
export function importedPeriod(db: Sql): Period | null {
  const { first, last } = db.one<{ first: number | null; last: number }>(
    'SELECT min(hour) AS first, max(hour) AS last FROM import_hours'
  )!
  return first === null ? null : { from: first * HOUR, until: (last + 1) * HOUR }
}
