// Which terms explain each signal: greedy forward selection on the covariances of all signals at all lags.
import { availableParallelism } from 'node:os'
import gram from '../compute/compiled/gram.ts'
import { Kernel } from '../compute/kernel.ts'
import type { History } from './history.ts'
import { MOST_LAG, type SignalFacts, type Term } from './model.ts'

const MOST_TERMS = 6
/** Choosing needs far fewer rows than there may be, so it takes an even sample of this many. */
const MOST_ROWS = 10_000
/** A term must take away this share of the error that is left. */
const LEAST_GAIN = 0.02
/** Below this many multiplications, starting a thread costs more than it saves. */
const THREADS_FROM = 2e9

export type Place = Omit<Term, 'weight'>

export class Covariances {
  readonly #signals: number
  readonly #size: number
  readonly #rows: number
  readonly #values: Float32Array

  private constructor(signals: number, size: number, rows: number, values: Float32Array) {
    this.#signals = signals
    this.#size = size
    this.#rows = rows
    this.#values = values
  }

  /** Of the signals scaled to a spread of 1. A missing value counts as the last good one. */
  static async of({ times, columns, depth }: History, facts: SignalFacts[]): Promise<Covariances> {
    const taken = Math.min(times.length, MOST_ROWS)
    const [rows, size] = [taken, (MOST_LAG + 1) * columns.length].map((count) => 4 * Math.ceil(count / 4))
    const kernel = new Kernel(gram, {
      arrays: { matrix: [Float32Array, rows * size], products: [Float32Array, size * size] },
      values: { rows, columns: size },
      threads: rows * size * size > THREADS_FROM ? availableParallelism() : 1
    })
    const { matrix, products } = kernel.arrays
    columns.forEach((column, signal) => {
      const { mean, spread } = facts[signal]
      for (let lag = 0; lag <= MOST_LAG; lag++) {
        const at = (lag * columns.length + signal) * rows
        for (let i = 0, last = 0; i < taken; i++) {
          const row = Math.floor((i * times.length) / taken)
          const value = (column[row - Math.min(lag, depth[row])] - mean) / spread
          matrix[at + i] = (last = Number.isNaN(value) ? last : value) / Math.sqrt(taken)
        }
      }
    })
    try {
      kernel.share('multiply', size / 4)
    } finally {
      await kernel.close()
    }
    const values = products.slice()
    for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) values[j * size + i] = values[i * size + j]
    return new Covariances(columns.length, size, taken, values)
  }

  /** The strongest correlation of `signal` with `other` at any lag. */
  likeness(signal: number, other: number): number {
    let best = 0
    for (let lag = 0; lag <= MOST_LAG; lag++)
      best = Math.max(best, Math.abs(this.#row(signal)[lag * this.#signals + other]))
    return best
  }

  /** The terms that explain `signal`, or its change since the row before if `ofChange`. */
  choose(signal: number, isAllowed: (signal: number, lag: number) => boolean, ofChange = false): Place[] {
    const signals = this.#signals
    const count = (MOST_LAG + 1) * signals
    const [own, before] = [this.#row(signal), this.#row(signals + signal)]
    const shared = Float64Array.from({ length: count }, (_, j) => own[j] - (ofChange ? before[j] : 0))
    const whole = shared.map((_, j) =>
      isAllowed(j % signals, Math.floor(j / signals)) ? this.#values[j * this.#size + j] : 0
    )
    const left = whole.slice()
    let error = shared[signal] - (ofChange ? shared[signals + signal] : 0)
    // Of so many candidates, the best gains about this much by chance alone.
    const leastGain = Math.max(LEAST_GAIN, (4 * Math.log(count)) / this.#rows)
    const chosen: Place[] = []
    const basis: Float64Array[] = []
    while (chosen.length < MOST_TERMS && error > 1e-5) {
      let [best, bestGain] = [-1, leastGain * error]
      for (let j = 0; j < count; j++) {
        if (!(whole[j] > 0 && left[j] > 1e-4 * whole[j]) || shared[j] ** 2 <= bestGain * left[j]) continue
        best = j
        bestGain = shared[j] ** 2 / left[j]
      }
      if (best < 0) break
      const direction = Float64Array.from(this.#row(best).subarray(0, count))
      for (const earlier of basis) for (let j = 0; j < count; j++) direction[j] -= earlier[j] * earlier[best]
      const root = Math.sqrt(left[best])
      const weight = shared[best] / root
      for (let j = 0; j < count; j++) {
        direction[j] /= root
        shared[j] -= weight * direction[j]
        left[j] -= direction[j] ** 2
      }
      error -= bestGain
      basis.push(direction)
      chosen.push({ signal: best % signals, lag: Math.floor(best / signals) })
    }
    return chosen
  }

  #row(index: number): Float32Array {
    return this.#values.subarray(index * this.#size, (index + 1) * this.#size)
  }
}
