// The audit log. Each entry's hash covers the one before it, so an edit or a removal shows in all that follow.
import { hash } from 'node:crypto'
import type { Page } from '#shared/api.ts'
import { formatTime } from '#shared/format.ts'
import type { AuditEntry } from '#shared/workspace.ts'
import type { Range, Sql } from './sql.ts'

const FIELDS = ['id', 'at', 'source', 'category', 'type', 'subject', 'result', 'person', 'detail'] as const

/** Time servers correct a clock by less than this. */
const CLOCK_SLACK_MS = 5000

export interface Action {
  category: string
  type: string
  subject?: number
  result?: AuditEntry['result']
  detail: string
}

type Chained = AuditEntry & { hash: string }

const newestEntry = (db: Sql): Chained | undefined => db.one('SELECT * FROM audit ORDER BY id DESC LIMIT 1')

const digestOf = (previous: Chained | undefined, values: unknown[]): string =>
  hash('sha256', JSON.stringify([previous?.hash ?? '', ...values]))

/** SQLite's own count of the entries, which outlasts a removal of the newest ones. */
const entriesEver = (db: Sql): number => db.value("SELECT seq FROM sqlite_sequence WHERE name = 'audit'") ?? 0

function chain(db: Sql, at: number, { subject, result = 'done', ...action }: Action): void {
  const previous = newestEntry(db)
  const id = Math.max(previous?.id ?? 0, entriesEver(db)) + 1
  const entry: AuditEntry = {
    ...action,
    id,
    at,
    source: db.door,
    subject: String(subject ?? ''),
    result,
    person: db.person
  }
  // SQLite stores UTF-8, and the hash must be of what is read back.
  const values = FIELDS.map((field) => entry[field]).map((value) =>
    typeof value === 'string' ? value.toWellFormed() : value
  )
  const digest = digestOf(previous, values)
  db.run(`INSERT INTO audit (${FIELDS.join()}, hash) VALUES (${'?, '.repeat(FIELDS.length)}?)`, ...values, digest)
}

/** Call it in the write that it records. It is logged under the person who is acting. */
export function appendAudit(db: Sql, action: Action): void {
  const now = Date.now()
  const before = newestEntry(db)?.at ?? now
  if (now < before - CLOCK_SLACK_MS)
    chain(db, now, {
      category: 'clock',
      type: 'went back',
      detail: `The entry before is of ${formatTime(before, 'UTC')}`
    })
  chain(db, now, action)
}

export const listAudit = (db: Sql, range: Range): Page<AuditEntry> => ({
  items: db.all(`SELECT ${FIELDS.join()} FROM audit ORDER BY id DESC LIMIT ? OFFSET ?`, range.limit, range.offset),
  total: db.value('SELECT count(*) FROM audit')!
})

/** Oldest first. */
export const wholeAudit = (db: Sql): Chained[] => db.all(`SELECT ${FIELDS.join()}, hash FROM audit ORDER BY id`)

/** Where the `wholeAudit` is not as it was written, a sentence each. */
export function breaksInAudit(db: Sql, log: Chained[]): string[] {
  const missing = (first: number, last: number): string =>
    `${first === last ? `Entry ${first} of the audit log is` : `Entries ${first} to ${last} of the audit log are`} missing.`
  const breaks = log.flatMap((entry, i) => {
    const previous = i ? log[i - 1] : undefined
    const due = (previous?.id ?? 0) + 1
    if (entry.id > due) return missing(due, entry.id - 1)
    const values = FIELDS.map((field) => entry[field])
    return entry.hash === digestOf(previous, values)
      ? []
      : `Entry ${entry.id} of the audit log has been changed or moved.`
  })
  const [last, ever] = [log.at(-1)?.id ?? 0, Math.max(1, entriesEver(db))]
  return last < ever ? [...breaks, missing(last + 1, ever)] : breaks
}

export const lastAuditId = (db: Sql): number => newestEntry(db)?.id ?? 0
