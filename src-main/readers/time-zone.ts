import { tzOffset } from '@date-fns/tz/tzOffset'
import { DAY, MINUTE } from './calendar.ts'

/** Clocks change only on the quarter hour. */
const STEP = 15 * MINUTE
const MOST_REMEMBERED = 100_000
/** How far a log's rows may be out of order without its clock having gone back. */
const DISORDER = 5 * MINUTE

/** The first and the latest time read so far, NaN before any. They show where a file is and which way it runs. */
export interface Course {
  first: number
  latest: number
  /** As a signal's samples do not, so that the same reading again is an hour on. */
  neverRepeats?: boolean
}

/** Turns what a zone's clocks showed into a time. */
export class TimeZone {
  readonly #name: string
  readonly #offsets = new Map<number, number>()

  constructor(name: string) {
    this.#name = name
  }

  /**
   * `shown` is the clock's reading, taken as if in UTC. A reading that comes twice, when the clocks go back, is the one
   * that keeps the file on its course. One that the clocks jumped over is read as if they had not yet.
   */
  timeOf(shown: number, { first, latest, neverRepeats }: Course): number {
    if (this.#name === 'UTC') return shown
    const midnight = Math.floor(shown / DAY) * DAY
    const [before, after] = [this.#offsetAt(midnight - DAY), this.#offsetAt(midnight + 2 * DAY)]
    const [old, changed] = [shown - before, shown - after]
    if (before === after || this.#offsetAt(changed) !== after) return old
    if (this.#offsetAt(old) !== before) return changed
    const slack = neverRepeats ? -1 : DISORDER
    if (latest < first - Math.max(0, slack)) return changed > latest + slack ? old : changed
    return old < latest - slack ? changed : old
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
