// How strongly an invariant's errors speak against a row: by the row's own error, by the recent mean of them, which shows
// a small lasting shift, or by their recent size. Only earlier rows are used.
import type { Invariant, InvariantKind } from './model.ts'

/** The weight of the latest row in the recent mean, and in the recent size. */
export const RECENT = { mean: 0.4, size: 0.1 }
/** No single row moves those by more than this many errors, so that they recover soon after a fault. */
const MOST_ERROR = 8
/** Drift is followed by this many errors' worth at most, so that a fault is not. */
const MOST_DRIFT = 0.5
/** Evidence begins at this many scales, and grows only as a logarithm from this many more. */
export const ONSET = 2.5
const KNEE = 2

/** A broken relation shows in the formulas of all its signals, where a level counts once. */
const WEIGHTS: Record<InvariantKind, number> = { level: 3, daily: 3, others: 0.3, dynamic: 1.5, running: 1 }

export const damped = (excess: number): number => KNEE ** 2 * Math.log1p((excess / KNEE) ** 2)

/** An invariant's state as rows pass. */
export class Gauge {
  /** In units of its error. */
  now = 0
  mean = 0
  square = 1
  #drift = 0
  readonly #factor: number
  readonly #tracking: number

  constructor({ error, tracking }: Pick<Invariant, 'error' | 'tracking'>) {
    this.#factor = 1 / error
    this.#tracking = tracking
  }

  /** `calming` scales the squares down, where rounding adds to them. */
  take(error: number, calming = 1): void {
    const now = (this.now = error * this.#factor - this.#drift)
    const bounded = now > MOST_ERROR ? MOST_ERROR : now < -MOST_ERROR ? -MOST_ERROR : now
    this.#drift += this.#tracking * (now > MOST_DRIFT ? MOST_DRIFT : now < -MOST_DRIFT ? -MOST_DRIFT : now)
    this.mean += RECENT.mean * (bounded - this.mean)
    this.square += RECENT.size * (bounded * bounded * calming - this.square)
  }

  get size(): number {
    return Math.sqrt(this.square) - 1
  }

  /** For a row without an error to take: what is recent fades all the same. */
  rest(): void {
    this.mean -= RECENT.mean * this.mean
    this.square += RECENT.size * (1 - this.square)
  }
}

export interface Totals {
  all: Float64Array
  /** From each row's own errors alone. */
  now: Float64Array
}

/** Adds the invariant's evidence to each row's. `rounding` is the variance, in errors, that a coarser export adds from a row on. */
export function addEvidence(
  invariant: Invariant,
  errors: Float64Array,
  totals: Totals,
  rounding: [from: number, variance: number][] = [[0, 0]]
): void {
  const gauge = new Gauge(invariant)
  const weight = WEIGHTS[invariant.kind]
  const { scales } = invariant
  const quietSquare = (1 + ONSET * scales[2]) ** 2
  rounding.forEach(([from, variance], stretch) => {
    const perNow = 1 / Math.sqrt(scales[0] ** 2 + variance)
    const perMean = 1 / Math.sqrt(scales[1] ** 2 + variance)
    const perSize = 1 / scales[2]
    const calming = 1 / (1 + variance)
    for (let row = from, until = rounding[stretch + 1]?.[0] ?? errors.length; row < until; row++) {
      if (Number.isNaN(errors[row])) {
        gauge.rest()
        continue
      }
      gauge.take(errors[row], calming)
      const now = Math.abs(gauge.now) * perNow
      const mean = Math.abs(gauge.mean) * perMean
      if (now <= ONSET && mean <= ONSET && gauge.square <= quietSquare) continue
      const most = Math.max(now, mean, gauge.size * perSize, ONSET)
      totals.all[row] += weight * damped(most - ONSET)
      if (now > ONSET) totals.now[row] += weight * damped(now - ONSET)
    }
  })
}
