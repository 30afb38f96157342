// What this site has shown: links under their stable names, and their activity by hour and import.
import type { LinkEnds, Period } from '#shared/events.ts'
import { withRoom } from '../compute/arrays.ts'
import { HOUR } from '../network/buckets.ts'
import { Learner } from '../network/learner.ts'
import type { Network } from '../network/network.ts'
import { packHour, unpackHour, type HourPart } from '../network/packed-hour.ts'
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

export function addBuckets(db: Sql, importId: number, learner: Learner): void {
  let ids: Int32Array = new Int32Array(0)
  for (const [hour, part] of learner.hours()) {
    let events = 0
    const packed = packHour((onBucket) =>
      part((link, count, first, last, early, late) => {
        events += count
        ids = withRoom(ids, link)
        onBucket((ids[link] ||= linkId(db, learner.endsOf(link))), count, first, last, early, late)
      })
    )
    db.run('INSERT INTO buckets VALUES (?, ?, ?)', importId, hour, packed)
    db.run('INSERT INTO import_hours VALUES (?, ?, ?, NULL)', importId, hour, events)
  }
}

/** One link's events within one hour of one import. */
export interface LinkHour {
  link: number
  /** Hours since 1970, UTC. */
  hour: number
  count: number
  first: number
  last: number
}

/**
 * The network of a period of whole hours, from the hours of each link that `wanted` lets through. Each hour is fetched
 * and asked about twice, so that no more than one is in memory.
 */
export function learnHours(db: Sql, period: Period, wanted: (hour: LinkHour) => boolean): Network {
  const learner = new Learner()
  const numbers = new Map<number, number>()
  const partOf =
    (id: number, hour: number): HourPart =>
    (onBucket) =>
      unpackHour(
        db.value('SELECT packed FROM buckets WHERE rowid = ?', id)!,
        (link, count, first, last, early, late) => {
          if (!wanted({ link, hour, count, first: hour * HOUR + first, last: hour * HOUR + last })) return
          let number = numbers.get(link)
          if (number === undefined) numbers.set(link, (number = learner.stableLink(endsOfLink(db, link))))
          onBucket(number, count, first, last, early, late)
        }
      )
  return db.read(() => {
    const rows = db.all<{ id: number; hour: number }>(
      'SELECT rowid AS id, hour FROM buckets WHERE hour >= ? AND hour < ?',
      period.from / HOUR,
      period.until / HOUR
    )
    for (const { id, hour } of rows) learner.addHour(hour, partOf(id, hour))
    return learner.finish()
  })
}

/** The network of a period of whole hours, from the links that `wanted` lets through. */
export const learnPeriod = (db: Sql, period: Period, wanted: (id: number) => boolean): Network =>
  learnHours(db, period, ({ link }) => wanted(link))
