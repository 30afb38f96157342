// Attempts to sign in. The log itself is the count of failures, so starting the program again does not clear it.
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

const FREE_FAILURES = 3
const LONGEST_WAIT_SECONDS = 300

export function logSignIn(db: Sql, type: 'accepted' | 'rejected' | 'too soon', detail: string): void {
  const subject = db.value<number>('SELECT id FROM people WHERE name = ?', db.person)
  appendAudit(db, { category: 'sign-in', type, subject, result: type === 'accepted' ? 'done' : 'failed', detail })
}

/** The wait doubles with each failure in a row. A new passphrase ends the row. */
export function secondsToWait(db: Sql): number {
  const { failures, last } = db.one<{ failures: number; last: number | null }>(
    `WITH own AS (SELECT id, at, type FROM audit WHERE category IN ('sign-in', 'person')
       AND subject = coalesce((SELECT CAST(id AS TEXT) FROM people WHERE name = ?), ''))
     SELECT count(*) AS failures, max(id), at AS last FROM own WHERE type = 'rejected'
       AND id > (SELECT coalesce(max(id), 0) FROM own WHERE type = 'accepted' OR type LIKE 'passphrase %')`,
    db.person
  )!
  const since = (Date.now() - (last ?? 0)) / 1000
  // A clock that was set back must not lock anyone out.
  if (failures < FREE_FAILURES || since < 0) return 0
  return Math.max(0, Math.ceil(Math.min(5 * 2 ** (failures - FREE_FAILURES), LONGEST_WAIT_SECONDS) - since))
}
