// Which signals are behind an episode, from the pattern of broken invariants. A signal at fault breaks every formula of its
// own, where one that merely depends on it keeps its level and breaks only those that take it in.
import { dot } from '../compute/dense.ts'
import { ONSET } from './evidence.ts'
import { errorsOf } from './formula.ts'
import type { Invariant, SignalModel } from './model.ts'
import type { Scores } from './scores.ts'

/** A signal that alone explains this share of the breakage comes first. */
const SOLE_CAUSE = 0.8
const SAMPLE = 100

export interface Strain {
  invariant: Invariant
  /** Its errors over the episode, in its own scales. */
  size: number
  /** Of the rows in alarm, those in which it was broken. */
  rows: number
}

export interface Diagnosis {
  /** Worst first. */
  strains: Strain[]
  /** Every signal, the likeliest cause first. */
  ranking: number[]
}

/** Asks of each signal how much of the breakage an error in it alone would give (Alcala and Qin, 2009). */
class Reconstruction {
  /** By signal: for each row of a sample, the errors along its direction; and that direction's squared length. */
  readonly #along: Float64Array
  readonly #lengths: Float64Array
  readonly #stride: number
  #total = 0

  constructor(signals: number, rows: number) {
    this.#stride = Math.ceil(rows / SAMPLE)
    this.#along = new Float64Array(signals * SAMPLE)
    this.#lengths = new Float64Array(signals)
  }

  /** `errors` are in the invariant's own scales. */
  add({ signal, terms }: Invariant, unit: number, errors: Float64Array): void {
    const effects = new Map([[signal, 1 / unit]])
    for (const term of terms) effects.set(term.signal, (effects.get(term.signal) ?? 0) - term.weight / unit)
    for (const [signal, effect] of effects) this.#lengths[signal] += effect ** 2
    for (let i = 0; i * this.#stride < errors.length; i++) {
      const error = errors[i * this.#stride]
      if (!(Math.abs(error) > 1)) continue
      const excess = error - Math.sign(error)
      this.#total += excess ** 2
      for (const [signal, effect] of effects) this.#along[signal * SAMPLE + i] += effect * excess
    }
  }

  shares(): Float64Array {
    return this.#lengths.map((length, signal) => {
      const along = this.#along.subarray(signal * SAMPLE, (signal + 1) * SAMPLE)
      return dot(along, along) / (length * this.#total) || 0
    })
  }
}

export function diagnose(
  { invariants, signals }: SignalModel,
  { history, alarms, isTimely }: Scores,
  from: number,
  until: number
): Diagnosis {
  const errors = new Float64Array(until - from)
  const [totals, counts] = [0, 1].map(() => new Float64Array(signals.length))
  const reconstruction = new Reconstruction(signals.length, errors.length)
  const strains = invariants.map((invariant) => {
    errorsOf(invariant, history, errors, from)
    const unit = invariant.error * invariant.scales[0]
    let [squares, judged, rows] = [0, 0, 0]
    for (let i = 0; i < errors.length; i++) {
      errors[i] = alarms[from + i] && (!invariant.profile || isTimely[from + i]) ? errors[i] / unit : NaN
      if (Number.isNaN(errors[i])) continue
      squares += errors[i] ** 2
      judged++
      rows += Number(Math.abs(errors[i]) > ONSET)
    }
    if (judged) reconstruction.add(invariant, unit, errors)
    const size = judged && Math.sqrt(squares / judged)
    totals[invariant.signal] += Math.log1p(size)
    counts[invariant.signal] += Math.sign(judged)
    return { invariant, size, rows }
  })
  const blame = totals.map((total, signal) => total && total / counts[signal])
  const shares = reconstruction.shares()
  const best = Math.max(...shares)
  if (best >= SOLE_CAUSE) blame[shares.indexOf(best)] = Infinity
  return {
    strains: strains.sort((a, b) => b.size - a.size),
    ranking: [...signals.keys()].sort((a, b) => blame[b] - blame[a] || a - b)
  }
}
