// When a file has records, by the minute. It grows with the time that the file covers, not with its size.
import type { Receipt } from '#shared/events.ts'
import { DAY, MINUTE } from '../network/buckets.ts'

const SHORTEST_GAP = 10 * MINUTE
/** A weekend is up to five nights long. */
const TIMES_THE_USUAL = 5
const FEWEST_SILENCES = 10
const OUTLYING_APART = 30 * DAY
const OUTLYING_SHARE = 0.05
/** A clock that lost its battery starts in 1970 or 1980. */
const EARLIEST_CREDIBLE = Date.UTC(1981, 0)
export const MOST_LISTED_GAPS = 20

/** `first` and `last` are both included. */
export interface Stretch {
  first: number
  last: number
  count: number
}

export const iso = (time: number): string => new Date(time).toISOString()

/** Joins stretches, in time order, that are no more than `apart` from each other. */
export function joined(stretches: Stretch[], apart: number): Stretch[] {
  const result: Stretch[] = []
  for (const stretch of stretches) {
    const before = result.at(-1)
    if (before && stretch.first - before.last <= apart) {
      before.last = Math.max(before.last, stretch.last)
      before.count += stretch.count
    } else result.push({ ...stretch })
  }
  return result
}

function outlyingAmong(minutes: Stretch[]): Stretch[] {
  const parts = joined(minutes, OUTLYING_APART)
  const total = parts.reduce((sum, { count }) => sum + count, 0)
  const largest = parts.reduce((most, { count }) => Math.max(most, count), 0)
  const isFew = (count: number): boolean =>
    largest > total / 2 && count < largest && count <= Math.max(1, total * OUTLYING_SHARE)
  return parts.filter(({ count, last }) => last < EARLIEST_CREDIBLE || isFew(count))
}

/** A silence that comes back every other day, such as an office's night, is the file's rhythm. */
function gapsAmong(minutes: Stretch[]): { from: number; until: number }[] {
  const silences = minutes
    .slice(1)
    .map(({ first }, i) => ({ from: minutes[i].last, until: first }))
    .sort((a, b) => b.until - b.from - (a.until - a.from))
  if (silences.length < FEWEST_SILENCES) return []
  const days = new Set(minutes.map(({ first }) => Math.floor(first / DAY))).size
  const usual = silences[Math.min(Math.max(3, days >> 1), silences.length >> 1)]
  const longestUsual = Math.max(SHORTEST_GAP, TIMES_THE_USUAL * (usual.until - usual.from))
  return silences.filter(({ from, until }) => until - from > longestUsual)
}

export class Timeline {
  readonly #byMinute = new Map<number, Stretch>()
  #current: Stretch = { first: NaN, last: NaN, count: 0 }
  #start = NaN

  /** NaN leaves it alone. */
  add(time: number): void {
    if (!(time >= this.#start && time < this.#start + MINUTE)) {
      if (!Number.isFinite(time)) return
      const minute = Math.floor(time / MINUTE)
      let stretch = this.#byMinute.get(minute)
      if (!stretch) this.#byMinute.set(minute, (stretch = { first: time, last: time, count: 0 }))
      this.#current = stretch
      this.#start = minute * MINUTE
    }
    const current = this.#current
    current.count++
    if (time > current.last) current.last = time
    else if (time < current.first) current.first = time
  }

  minutes(): Stretch[] {
    return [...this.#byMinute.values()].sort((a, b) => a.first - b.first)
  }

  facts(): Pick<Receipt, 'first' | 'last' | 'gaps' | 'outlying'> {
    const minutes = this.minutes()
    if (!minutes.length) return { first: null, last: null }
    const outlying = outlyingAmong(minutes)
    let next = 0
    const credible = minutes.filter(({ first }) => {
      while (next < outlying.length && outlying[next].last < first) next++
      return next === outlying.length || first < outlying[next].first
    })
    const gaps = gapsAmong(credible)
    const longest = gaps.slice(0, MOST_LISTED_GAPS).sort((a, b) => a.from - b.from)
    return {
      first: iso(minutes[0].first),
      last: iso(minutes.at(-1)!.last),
      ...(gaps.length > 0 && {
        gaps: {
          count: gaps.length,
          longest: longest.map(({ from, until }) => ({ from: iso(from), until: iso(until) }))
        }
      }),
      ...(outlying.length > 0 && {
        outlying: { records: outlying.reduce((sum, { count }) => sum + count, 0), example: iso(outlying[0].first) }
      })
    }
  }
}
