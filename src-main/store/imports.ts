import { InputError } from '#shared/errors.ts'
import type { Period, Receipt } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import type { ActiveHour, Import, TimeSettings } from '#shared/workspace.ts'
import { HOUR } from '../network/buckets.ts'
import type { Learner } from '../network/learner.ts'
import { appendAudit } from './audit.ts'
import { keepInput, type Copy } from './inputs.ts'
import { addBuckets } from './links.ts'
import type { Packed, Sql } from './sql.ts'

export function refuseRepeatedImport(db: Sql, file: string, sha256: string): void {
  const earlier = db.one<Pick<Import, 'id' | 'file'>>('SELECT id, file FROM imports WHERE sha256 = ?', sha256)
  if (earlier) {
    throw new InputError({
      file,
      cause: `This file is already imported, as ${earlier.file} (import ${earlier.id}), and its events would count twice.`,
      remedy: 'Choose a file with new events.'
    })
  }
}

interface NewImport {
  file: string
  copy: Copy
  times: TimeSettings
  simulated: boolean
  receipt: Receipt
  learner: Learner
}

export function addImport(db: Sql, { file, copy, times, simulated, receipt, learner }: NewImport): Import {
  const { sha256, bytes } = copy
  refuseRepeatedImport(db, file, sha256)
  const importedAt = Date.now()
  const id = db.run(
    'INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[
      file,
      sha256,
      bytes,
      importedAt,
      times.timeZone,
      times.dateOrder ?? null,
      Number(simulated),
      JSON.stringify(receipt)
    ]
  )
  addBuckets(db, id, learner)
  const detail = `${file}: ${counted(receipt.records, 'record')}, ${receipt.records - receipt.used} skipped, SHA-256 ${sha256}`
  appendAudit(db, { category: 'import', type: 'added', subject: id, detail })
  keepInput(db.folder, copy)
  return { id, file, sha256, bytes, importedAt, receipt }
}

export const listImports = (db: Sql): Import[] =>
  db
    .all<Packed<Import, 'receipt'>>(
      'SELECT id, file, sha256, bytes, imported_at AS importedAt, receipt FROM imports ORDER BY id'
    )
    .map((row) => ({ ...row, receipt: JSON.parse(row.receipt) as Receipt }))

export const lastImport = (db: Sql): number => db.value('SELECT coalesce(max(id), 0) FROM imports')!

export const activeHours = (db: Sql): ActiveHour[] =>
  db.all(`SELECT hour * ${HOUR} AS start, sum(events) AS events FROM import_hours GROUP BY hour ORDER BY hour`)

/** The whole hours that hold every imported event. */
export function importedPeriod(db: Sql): Period | null {
  const { first, last } = db.one<{ first: number | null; last: number }>(
    'SELECT min(hour) AS first, max(hour) AS last FROM import_hours'
  )!
  return first === null ? null : { from: first * HOUR, until: (last + 1) * HOUR }
}
