// What each check saw of a finding: the finding as detected then, and all of its links.
import type { LinkEnds } from '#shared/events.ts'
import type { Breach, Finding } from '#shared/findings.ts'
import { SIGNAL, type Fault } from '#shared/signals.ts'
import type { Sql } from './sql.ts'

/** One way in which a link broke the baseline. A held or doubtful link counts as new: none of them is normal yet. */
export interface Act extends LinkEnds {
  link: number
  breach: Exclude<Breach, 'held' | 'doubtful'>
  /** A decision covers a finding only if it covers every act that matters. */
  matters: 0 | 1
  first: number
  last: number
}

/** The act of a finding of signals is a signal's fault. */
export const faultOf = (signal: string, fault: Fault): LinkEnds => ({
  source: signal,
  sourceType: SIGNAL,
  relation: fault,
  target: signal,
  targetType: SIGNAL
})

export const actKey = ({ link, breach }: Pick<Act, 'link' | 'breach'>): string => `${link} ${breach}`

export function addSighting(db: Sql, finding: number, check: number, body: Finding, acts: Act[]): void {
  const id = db.run('INSERT INTO sightings VALUES (NULL, ?, ?, ?, ?)', finding, check, body.key, JSON.stringify(body))
  for (const { link, breach, matters, first, last } of acts)
    db.run('INSERT OR IGNORE INTO acts VALUES (?, ?, ?, ?, ?, ?)', id, link, breach, matters, first, last)
}

/** Oldest first. */
export const sightingsOf = (db: Sql, finding: number): Finding[] =>
  db
    .all<{ body: string }>('SELECT body FROM sightings WHERE finding = ? ORDER BY id', finding)
    .map(({ body }) => JSON.parse(body) as Finding)

export const actsOf = (db: Sql, finding: number): Act[] =>
  db.all(
    `SELECT link, breach, matters, first, last, source, sourceType, relation, target, targetType
     FROM finding_acts JOIN link_ends ON id = link WHERE finding = ?`,
    finding
  )

export const countLinksOf = (db: Sql, finding: number): number =>
  db.value('SELECT count(DISTINCT link) FROM finding_acts WHERE finding = ?', finding)!

/** The findings with this key whose events are being checked anew, undecided ones first, and the records in question. */
export const staleFindings = (db: Sql, key: string): { id: number; decided: number; records: number }[] =>
  db.all(
    `SELECT finding AS id, verdict IS NOT NULL AS decided, sum(body ->> '$.evidence.recordCount') AS records
     FROM sightings LEFT JOIN decisions_in_force USING (finding)
     WHERE key = ? AND in_check IN void_checks GROUP BY finding ORDER BY decided, finding DESC`,
    key
  )

export interface SignalSighting extends Pick<Finding, 'key' | 'fault' | 'first' | 'last'> {
  id: number
  finding: number
  check: number
}

/** The sightings of signals that meet this time and still stand, the latest first. */
export const signalSightings = (db: Sql, { first, last }: Pick<Finding, 'first' | 'last'>): SignalSighting[] =>
  db.all(
    `SELECT DISTINCT id, finding, in_check AS "check", key, body ->> 'fault' AS fault, first, last
     FROM acts JOIN sightings ON sighting = id
     WHERE breach = 'invariant' AND last >= ? AND first <= ? AND in_check NOT IN void_checks ORDER BY id DESC`,
    first,
    last
  )

export function dropSighting(db: Sql, id: number): void {
  db.run('DELETE FROM sightings WHERE id = ?', id)
}

export function dropStaleSightings(db: Sql, finding: number): void {
  db.run('DELETE FROM sightings WHERE finding = ? AND in_check IN void_checks', finding)
}

export const sightingsIn = (db: Sql, check: number): { finding: number; body: Finding }[] =>
  db
    .all<{ finding: number; body: string }>('SELECT finding, body FROM sightings WHERE in_check = ?', check)
    .map(({ finding, body }) => ({ finding, body: JSON.parse(body) as Finding }))

/** The finding that was seen with this key at this time. */
export const findingOfKey = (db: Sql, { key, first, last }: Finding): number | undefined =>
  db.value(
    "SELECT finding FROM sightings WHERE key = ? AND body ->> 'last' >= ? AND body ->> 'first' <= ?",
    ...[key, first, last]
  )

/** A finding that holds this link at this time. */
export const findingOfAct = (db: Sql, ends: LinkEnds, { first, last }: Finding): number | undefined =>
  db.value(
    `SELECT finding FROM link_ends JOIN finding_acts ON link = id
     WHERE (source, sourceType, relation, target, targetType) = (?, ?, ?, ?, ?) AND last >= ? AND first <= ?`,
    ...[ends.source, ends.sourceType, ends.relation, ends.target, ends.targetType, first, last]
  )
