// Decisions on findings. None is ever overwritten: a later one, or a reopening, is added after it.
import { hash } from 'node:crypto'
import { InputError } from '#shared/errors.ts'
import type { Decision, StoredFinding, Verdict } from '#shared/findings.ts'
import { appendAudit } from './audit.ts'
import { getFinding } from './findings.ts'
import type { Sql } from './sql.ts'

function addDecision(db: Sql, finding: number, verdict: Verdict | null, person: string, reason: string): void {
  db.run('INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?)', finding, verdict, person, reason, Date.now())
}

export function decide(db: Sql, { id, verdict, person, reason }: Omit<Decision, 'at'> & { id: number }): StoredFinding {
  const before = getFinding(db, id).decision
  addDecision(db, id, verdict, person, reason)
  const detail = `${verdict}${before ? ` (was ${before.verdict})` : ''}${reason && `: ${reason}`}`
  appendAudit(db, { category: 'finding', type: 'decided', subject: id, person, detail })
  return getFinding(db, id)
}

export function reopen(db: Sql, { id, person }: { id: number; person: string }): StoredFinding {
  const before = getFinding(db, id).decision
  if (!before)
    throw new InputError({ cause: `Finding ${id} is open already.`, remedy: 'There is no decision to undo.' })
  addDecision(db, id, null, person, '')
  appendAudit(db, { category: 'finding', type: 'reopened', subject: id, person, detail: `was ${before.verdict}` })
  return getFinding(db, id)
}

/** A finding's link, with the decision in force on that finding. */
export interface RuledLink {
  link: number
  finding: number
  verdict: Verdict | null
  person: string
  reason: string
}

export const ruledLinks = (db: Sql): RuledLink[] =>
  db.all(
    'SELECT link, finding, verdict, person, reason FROM finding_links LEFT JOIN decisions_in_force USING (finding) ORDER BY finding'
  )

/** Changes whenever a decision that bears on the next proposal does. */
export const rulingsDigest = (db: Sql): string =>
  hash(
    'sha256',
    JSON.stringify(
      db.all("SELECT finding, verdict FROM decisions_in_force WHERE verdict IN ('incident', 'accept') ORDER BY finding")
    )
  )
