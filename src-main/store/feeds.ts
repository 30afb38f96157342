import { InputError } from '#shared/errors.ts'
import { clockInWords, clockOf, isSameClock, type Clock, type Feed } from '#shared/feeds.ts'
import { appendAudit } from './audit.ts'
import type { Packed, Sql } from './sql.ts'

export type NamedClock = Pick<Feed, 'name' | 'clock'>
type StoredFeed = NamedClock & { id: number }

/** What a file's feed is told by. Before the file is read, only its pattern is known. */
export interface Signs {
  pattern: string
  format?: string
  host?: string
}

function feedWhere(db: Sql, condition: string, value: unknown): StoredFeed | undefined {
  const row = db.one<Packed<StoredFeed, 'clock'>>(`SELECT id, name, clock FROM feeds WHERE ${condition}`, value)
  return row && { ...row, clock: JSON.parse(row.clock) as Clock }
}

export const feedNamed = (db: Sql, name: string): StoredFeed | undefined => feedWhere(db, 'name = ?', name)

export function getFeed(db: Sql, id: number): StoredFeed {
  const feed = feedWhere(db, 'id = ?', id)
  if (!feed) throw new InputError({ cause: `There is no feed ${id}.`, remedy: 'List the feeds to see their ids.' })
  return feed
}

/** The feed of the latest import with these signs. */
export const feedLike = (db: Sql, { pattern, format, host }: Signs): StoredFeed | undefined =>
  feedWhere(
    db,
    `id = (SELECT feed FROM imports WHERE pattern = :pattern
       AND (:format IS NULL OR (host = :host AND receipt ->> 'format' = :format)) ORDER BY id DESC LIMIT 1)`,
    { pattern, format: format ?? null, host: host ?? null }
  )

export function changeFeed(db: Sql, id: number, { name, clock }: NamedClock): void {
  const before = getFeed(db, id)
  if (before.name === name && isSameClock(before.clock, clock)) return
  if ((feedNamed(db, name)?.id ?? id) !== id)
    throw new InputError({ cause: `Another feed is named "${name}".`, remedy: 'Choose another name.' })
  db.run('UPDATE feeds SET name = ?, clock = ? WHERE id = ?', name, JSON.stringify(clockOf(clock)), id)
  const detail = `${name}: ${clockInWords(clock)}. It was ${before.name}: ${clockInWords(before.clock)}`
  appendAudit(db, { category: 'feed', type: 'changed', subject: id, detail })
}

/** Adds the feed, or gives the one of that name this clock. */
export function putFeed(db: Sql, { name, clock }: NamedClock): number {
  const known = feedNamed(db, name)
  if (known) {
    changeFeed(db, known.id, { name: known.name, clock })
    return known.id
  }
  const id = db.run('INSERT INTO feeds VALUES (NULL, ?, ?)', name, JSON.stringify(clockOf(clock)))
  appendAudit(db, { category: 'feed', type: 'added', subject: id, detail: `${name}: ${clockInWords(clock)}` })
  return id
}

export const listFeeds = (db: Sql): Feed[] =>
  db
    .all<{ id: number; clocks: string }>(
      `SELECT feeds.id, json_group_array(json(settings)) FILTER (WHERE settings IS NOT NULL) AS clocks
       FROM feeds LEFT JOIN imports_in_force ON feed = feeds.id GROUP BY feeds.id ORDER BY feeds.id`
    )
    .map(({ id, clocks }) => {
      const feed = getFeed(db, id)
      const used = JSON.parse(clocks) as Clock[]
      return {
        ...feed,
        imports: used.length,
        readOtherwise: used.filter((clock) => !isSameClock(clock, feed.clock)).length
      }
    })
