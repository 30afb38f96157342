// Each link's activity by the hour. Buckets merge in any order to the same result, and are what a workspace stores.
import type { Period } from '#shared/events.ts'
import { bitCount, groupByKey, range, withRoom } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import { MOST_SLICES, NO_EXPOSURE, type Exposure, type FactColumns } from './network.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

export interface Bucket {
  /** Hours since 1970, UTC. */
  hour: number
  count: number
  first: number
  last: number
  /** A bit for each minute with an event: minutes 0 to 29, and 30 to 59. */
  earlyMinutes: number
  lateMinutes: number
}

const HALF_HOUR = 30

/** Calls `visit` with the index of each set bit. */
function eachBit(bits: number, visit: (bit: number) => void): void {
  for (let rest = bits; rest; rest &= rest - 1) visit(31 - Math.clz32(rest & -rest))
}

export class Buckets {
  /** Link and hour of each bucket. */
  readonly #index = new TripleIndex()
  #count: Float64Array = new Float64Array(16)
  /** First and last time, from the start of the hour. */
  #span: Int32Array = new Int32Array(32)
  #minutes: Int32Array = new Int32Array(32)
  /** For each link, its latest hour and that bucket plus 1. Logs run in time order, so this spares most look-ups. */
  #latest: Int32Array = new Int32Array(32)

  get size(): number {
    return this.#index.size
  }

  addEvent(link: number, time: number): void {
    const hour = Math.floor(time / HOUR)
    const offset = time - hour * HOUR
    const minute = Math.floor(offset / MINUTE)
    const bucket = this.#touch(link, hour, 1, offset, offset)
    if (minute < HALF_HOUR) this.#minutes[2 * bucket] |= 1 << minute
    else this.#minutes[2 * bucket + 1] |= 1 << (minute - HALF_HOUR)
  }

  add(link: number, { hour, count, first, last, earlyMinutes, lateMinutes }: Bucket): void {
    const bucket = this.#touch(link, hour, count, first - hour * HOUR, last - hour * HOUR)
    this.#minutes[2 * bucket] |= earlyMinutes
    this.#minutes[2 * bucket + 1] |= lateMinutes
  }

  linkOf(bucket: number): number {
    return this.#index.a[bucket]
  }

  at(bucket: number): Bucket {
    const hour = this.#index.b[bucket]
    return {
      hour,
      count: this.#count[bucket],
      first: hour * HOUR + this.#span[2 * bucket],
      last: hour * HOUR + this.#span[2 * bucket + 1],
      earlyMinutes: this.#minutes[2 * bucket],
      lateMinutes: this.#minutes[2 * bucket + 1]
    }
  }

  /** Adds the buckets up into each link's facts, and tells how long the whole was watched. */
  addUp(facts: FactColumns): Exposure {
    if (!this.size) return NO_EXPOSURE
    const hourOf = this.#index.b.subarray(0, this.size)
    const hours = Int32Array.from(new Set(hourOf)).sort()
    const placeOfHour = new Map(Array.from(hours, (hour, place) => [hour, place]))
    const placeOf = hourOf.map((hour) => placeOfHour.get(hour)!)
    const { sliceBits, ...watched } = this.#slice(placeOf, hours)

    const period: Period = { from: Infinity, until: -Infinity }
    const lastDay = new Float64Array(facts.count.length).fill(NaN)
    for (const bucket of groupByKey(placeOf, hours.length, range(this.size)).items) {
      const link = this.linkOf(bucket)
      const { hour, count, first, last } = this.at(bucket)
      const day = Math.floor(hour / 24)
      if (Number.isNaN(lastDay[link])) facts.first[link] = first
      if (lastDay[link] !== day) facts.days[link]++
      lastDay[link] = day
      facts.last[link] = last
      facts.count[link] += count
      facts.hours[link] |= 1 << (hour - 24 * day)
      facts.peak[link] = Math.max(facts.peak[link], count)
      for (let half = 0; half < 2; half++) {
        const bits = this.#minutes[2 * bucket + half]
        const start = (2 * placeOf[bucket] + half) * HALF_HOUR
        facts.minutes[link] += bitCount(bits)
        eachBit(bits, (minute) => (facts.slices[link] |= sliceBits[start + minute]))
      }
      period.from = Math.min(period.from, first)
      period.until = Math.max(period.until, last + 1)
    }
    return { period, days: new Set(hours.map((hour) => Math.floor(hour / 24))).size, ...watched }
  }

  /** Deals the active minutes, in order, into equal slices. Gaps and wild times therefore stretch nothing. */
  #slice(placeOf: Int32Array, hours: Int32Array): Omit<Exposure, 'period' | 'days'> & { sliceBits: Int32Array } {
    const active = new Int32Array(2 * hours.length)
    for (let i = 0; i < 2 * this.size; i++) active[2 * placeOf[i >> 1] + (i & 1)] |= this.#minutes[i]
    const minutes = active.reduce((total, bits) => total + bitCount(bits), 0)
    const slices = Math.min(MOST_SLICES, minutes)
    const sliceBits = new Int32Array(active.length * HALF_HOUR)
    let [rank, previous, silence] = [0, NaN, 0]
    active.forEach((bits, half) => {
      eachBit(bits, (minute) => {
        sliceBits[half * HALF_HOUR + minute] = 1 << Math.floor((rank++ * slices) / minutes)
        const at = 60 * hours[half >> 1] + HALF_HOUR * (half & 1) + minute
        if (at - previous < (30 * DAY) / MINUTE) silence = Math.max(silence, at - previous - 1)
        previous = at
      })
    })
    return { sliceBits, minutes, slices, silence }
  }

  #touch(link: number, hour: number, count: number, first: number, last: number): number {
    const known = this.size
    if (2 * link + 1 >= this.#latest.length) this.#latest = withRoom(this.#latest, 2 * link + 1)
    const latest = this.#latest
    if (latest[2 * link] !== hour || latest[2 * link + 1] === 0) {
      latest[2 * link] = hour
      latest[2 * link + 1] = this.#index.add(link, hour, 0) + 1
    }
    const bucket = latest[2 * link + 1] - 1
    if (bucket === known) {
      this.#count = withRoom(this.#count, bucket)
      this.#span = withRoom(this.#span, 2 * bucket + 1)
      this.#minutes = withRoom(this.#minutes, 2 * bucket + 1)
      this.#span[2 * bucket] = first
    }
    this.#count[bucket] += count
    if (first < this.#span[2 * bucket]) this.#span[2 * bucket] = first
    if (last > this.#span[2 * bucket + 1]) this.#span[2 * bucket + 1] = last
    return bucket
  }
}
