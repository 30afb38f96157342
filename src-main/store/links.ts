// What this site has shown: links under their stable names, and their activity by hour and import.
import type { LinkEnds, Period } from '#shared/events.ts'
import { HOUR, type Bucket } from '../network/buckets.ts'
import { Learner } from '../network/learner.ts'
import type { Network } from '../network/network.ts'
import type { Sql } from './sql.ts'

const entityId = (db: Sql, type: string, name: string): number =>
  db.value('SELECT id FROM entities WHERE type = ? AND name = ?', type, name) ??
  db.run('INSERT INTO entities (type, name) VALUES (?, ?)', type, name)

/** Adds the link if it is new. */
export function linkId(db: Sql, ends: LinkEnds): number {
  const key = [entityId(db, ends.sourceType, ends.source), ends.relation, entityId(db, ends.targetType, ends.target)]
  return (
    db.value('SELECT id FROM links WHERE source = ? AND relation = ? AND target = ?', ...key) ??
    db.run('INSERT INTO links (source, relation, target) VALUES (?, ?, ?)', ...key)
  )
}

export const endsOfLink = (db: Sql, id: number): LinkEnds =>
  db.one('SELECT source, sourceType, relation, target, targetType FROM link_ends WHERE id = ?', id)!

export const hasRelation = (db: Sql, relation: string): boolean =>
  db.value('SELECT 1 FROM links WHERE relation = ? LIMIT 1', relation) !== undefined

const BUCKET_COLUMNS = 8
const BATCH_VALUES = 100 * BUCKET_COLUMNS
const insertOf = (rows: number): string =>
  `INSERT INTO buckets VALUES ${Array<string>(rows).fill('(?, ?, ?, ?, ?, ?, ?, ?)').join()}`
const INSERT_BATCH = insertOf(BATCH_VALUES / BUCKET_COLUMNS)

export function addBuckets(db: Sql, importId: number, learner: Learner): void {
  const ids = Int32Array.from(learner.links(), (ends) => linkId(db, ends))
  const eventsByHour = new Map<number, number>()
  const values: number[] = []
  const insertValues = (): void => {
    db.run(values.length === BATCH_VALUES ? INSERT_BATCH : insertOf(values.length / BUCKET_COLUMNS), values)
    values.length = 0
  }
  for (const [link, { hour, count, first, last, earlyMinutes, lateMinutes }] of learner.buckets()) {
    if (values.push(ids[link], hour, importId, count, first, last, earlyMinutes, lateMinutes) === BATCH_VALUES)
      insertValues()
    eventsByHour.set(hour, (eventsByHour.get(hour) ?? 0) + count)
  }
  if (values.length) insertValues()
  for (const [hour, events] of eventsByHour)
    db.run('INSERT INTO import_hours VALUES (?, ?, ?, NULL)', importId, hour, events)
}

/** The network of a period of whole hours, from the links that `wanted` lets through. */
export function learnPeriod(db: Sql, period: Period, wanted: (id: number) => boolean): Network {
  const learner = new Learner()
  const numbers = new Map<number, number>()
  const buckets = db.each<Bucket & { link: number }>(
    `SELECT link, hour, count, first, last, early_minutes AS earlyMinutes, late_minutes AS lateMinutes FROM buckets
     WHERE import IN (SELECT import FROM import_hours WHERE hour >= :from AND hour < :until) AND hour >= :from AND hour < :until`,
    { from: period.from / HOUR, until: period.until / HOUR }
  )
  for (const bucket of buckets) {
    if (!wanted(bucket.link)) continue
    let number = numbers.get(bucket.link)
    if (number === undefined) numbers.set(bucket.link, (number = learner.stableLink(endsOfLink(db, bucket.link))))
    learner.addBucket(number, bucket)
  }
  return learner.finish()
}
