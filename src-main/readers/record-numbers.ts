// Which of a log's own record numbers are there, as runs, so that an unbroken log takes no room.
import type { NumberGap, Receipt } from '#shared/events.ts'
import { MOST_LISTED_GAPS } from './timeline.ts'

/** A log with more runs than this was filtered when it was exported, and its further gaps tell nothing. */
const MOST_RUNS = 100_000

type Run = [from: number, to: number]

export class RecordNumbers {
  readonly #runsBySeries = new Map<string, Run[]>()
  #runs = 0

  /** Numbers may rise, fall or come in any order. */
  add(series: string, number: number): void {
    if (!Number.isSafeInteger(number)) return
    const runs = this.#runsBySeries.get(series)
    const run = runs?.at(-1)
    if (run && (this.#runs === MOST_RUNS || (number >= run[0] - 1 && number <= run[1] + 1))) {
      run[0] = Math.min(run[0], number)
      run[1] = Math.max(run[1], number)
    } else if (this.#runs < MOST_RUNS) {
      this.#runs++
      if (runs) runs.push([number, number])
      else this.#runsBySeries.set(series, [[number, number]])
    }
  }

  facts(): Pick<Receipt, 'numberGaps'> {
    const sizeOf = ({ from, to }: NumberGap): number => to - from + 1
    const gaps = [...this.#gaps()].sort((a, b) => sizeOf(b) - sizeOf(a))
    if (!gaps.length) return {}
    const missing = gaps.reduce((sum, gap) => sum + sizeOf(gap), 0)
    return { numberGaps: { count: gaps.length, missing, longest: gaps.slice(0, MOST_LISTED_GAPS) } }
  }

  *#gaps(): Generator<NumberGap> {
    for (const [series, runs] of this.#runsBySeries) {
      let reached = Infinity
      for (const [i, [from, to]] of runs.toSorted((a, b) => a[0] - b[0]).entries()) {
        if (from > reached + 1) yield { series, from: reached + 1, to: from - 1 }
        reached = i ? Math.max(reached, to) : to
      }
    }
  }
}
