import { groupByKey, range, withRoom } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import type { HourPart } from './packed-hour.ts'

const [FIRST, LAST, EARLY, LATE, WORDS] = [0, 1, 2, 3, 4]

/** Buckets that can still be added to. */
export class OpenBuckets {
  /** Link and hour of each bucket. */
  readonly #index = new TripleIndex()
  #count: Float64Array = new Float64Array(16)
  #words: Int32Array = new Int32Array(16 * WORDS)
  /** For each link, its latest hour and that bucket plus 1. Logs run in time order, so this spares most look-ups. */
  #latest: Int32Array = new Int32Array(32)

  get size(): number {
    return this.#index.size
  }

  add(hour: number, link: number, count: number, first: number, last: number, early: number, late: number): void {
    const known = this.size
    if (2 * link + 1 >= this.#latest.length) this.#latest = withRoom(this.#latest, 2 * link + 1)
    const latest = this.#latest
    if (latest[2 * link] !== hour || latest[2 * link + 1] === 0) {
      latest[2 * link] = hour
      latest[2 * link + 1] = this.#index.add(link, hour, 0) + 1
    }
    const bucket = latest[2 * link + 1] - 1
    const at = WORDS * bucket
    if (bucket === known) {
      this.#count = withRoom(this.#count, bucket)
      this.#words = withRoom(this.#words, at + LATE)
      this.#words[at + FIRST] = first
    }
    const words = this.#words
    this.#count[bucket] += count
    if (first < words[at + FIRST]) words[at + FIRST] = first
    if (last > words[at + LAST]) words[at + LAST] = last
    words[at + EARLY] |= early
    words[at + LATE] |= late
  }

  *hours(): Generator<[hour: number, part: HourPart]> {
    const places = new Map<number, number>()
    const placeOf = this.#index.b
      .subarray(0, this.size)
      .map((hour) => places.get(hour) ?? places.set(hour, places.size).size - 1)
    const { start, items } = groupByKey(placeOf, places.size, range(this.size))
    const [links, counts, words] = [this.#index.a, this.#count, this.#words]
    for (const [hour, place] of places) {
      const part: HourPart = (onBucket) => {
        for (let i = start[place]; i < start[place + 1]; i++) {
          const bucket = items[i]
          const at = WORDS * bucket
          onBucket(
            links[bucket],
            counts[bucket],
            words[at + FIRST],
            words[at + LAST],
            words[at + EARLY],
            words[at + LATE]
          )
        }
      }
      yield [hour, part]
    }
  }
}
