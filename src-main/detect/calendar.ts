// When anything at all was logged, to tell a wild time from a true one and a gap in the logs from a link's silence.
import { DAY, MINUTE } from '../network/buckets.ts'

/** A time with no other for this long before and after it is wild. */
const LONELY = (30 * DAY) / MINUTE

export class Calendar {
  /** Each minute's only time, or NaN if it has several. */
  readonly #minutes = new Map<number, number>()
  #busyMinute = NaN
  #sorted?: { credible: Float64Array; wild: Set<number> }

  add(time: number): void {
    const minute = Math.floor(time / MINUTE)
    if (minute === this.#busyMinute) return
    const isOnly = (this.#minutes.get(minute) ?? time) === time
    this.#minutes.set(minute, isOnly ? time : NaN)
    if (!isOnly) this.#busyMinute = minute
  }

  /** The minutes that hold events, ascending, without the wild ones. Ask only once all are added. */
  get minutes(): Float64Array {
    return this.#sort().credible
  }

  isWild(time: number): boolean {
    return this.#sort().wild.has(Math.floor(time / MINUTE))
  }

  #sort(): { credible: Float64Array; wild: Set<number> } {
    if (this.#sorted) return this.#sorted
    const all = Float64Array.from(this.#minutes.keys()).sort()
    const credible = all.filter(
      (minute, i) =>
        Number.isNaN(this.#minutes.get(minute)) || minute - all[i - 1] <= LONELY || all[i + 1] - minute <= LONELY
    )
    const wild = credible.length ? new Set(all).difference(new Set(credible)) : new Set<number>()
    return (this.#sorted = { credible: credible.length ? credible : all, wild })
  }
}
