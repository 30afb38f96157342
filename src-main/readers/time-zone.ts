import { tzOffset } from '@date-fns/tz/tzOffset'
import { DAY, MINUTE } from './calendar.ts'

/** Clocks change only on the quarter hour. */
const STEP = 15 * MINUTE
const MOST_REMEMBERED = 100_000

/** Turns what a zone's clocks showed into a time. */
export class TimeZone {
  readonly #name: string
  readonly #offsets = new Map<number, number>()

  constructor(name: string) {
    this.#name = name
  }

  /**
   * `shown` is the clock's reading, taken as if in UTC. A reading that comes twice, when the clocks go back, is the one
   * nearer to `near`, or else the first. One that the clocks jumped over is read as if they had not yet.
   */
  timeOf(shown: number, near: number): number {
    if (this.#name === 'UTC') return shown
    const midnight = Math.floor(shown / DAY) * DAY
    const [before, after] = [this.#offsetAt(midnight - DAY), this.#offsetAt(midnight + 2 * DAY)]
    const [old, changed] = [shown - before, shown - after]
    if (before === after || this.#offsetAt(changed) !== after) return old
    if (this.#offsetAt(old) !== before) return changed
    return Math.abs(changed - near) < Math.abs(old - near) ? changed : old
  }

  #offsetAt(time: number): number {
    const step = Math.floor(time / STEP)
    let offset = this.#offsets.get(step)
    if (offset === undefined) {
      if (this.#offsets.size === MOST_REMEMBERED) this.#offsets.clear()
      this.#offsets.set(step, (offset = Math.round(tzOffset(this.#name, new Date(step * STEP)) * MINUTE)))
    }
    return offset
  }
}
