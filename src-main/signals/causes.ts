// Which signals are behind an episode, from the pattern of broken invariants. A signal at fault breaks every formula of its
// own, where one that merely depends on it keeps its level and breaks only those that take it in.
import { ONSET } from './evidence.ts'
import { errorsOf } from './formula.ts'
import type { Invariant, SignalModel } from './model.ts'
import type { Scores } from './scores.ts'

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

export function diagnose(
  { invariants, signals }: SignalModel,
  { history, alarms, isTimely }: Scores,
  from: number,
  until: number
): Diagnosis {
  const errors = new Float64Array(until - from)
  const [totals, counts] = [0, 1].map(() => new Float64Array(signals.length))
  const strains = invariants.map((invariant) => {
    errorsOf(invariant, history, errors, from)
    const unit = invariant.error * invariant.scales[0]
    let [squares, judged, rows] = [0, 0, 0]
    for (let i = 0; i < errors.length; i++) {
      if (!alarms[from + i] || Number.isNaN(errors[i]) || (invariant.profile && !isTimely[from + i])) continue
      squares += (errors[i] / unit) ** 2
      judged++
      rows += Number(Math.abs(errors[i]) > ONSET * unit)
    }
    const size = judged && Math.sqrt(squares / judged)
    totals[invariant.signal] += Math.log1p(size)
    counts[invariant.signal] += Math.sign(judged)
    return { invariant, size, rows }
  })
  const blame = totals.map((total, signal) => total && total / counts[signal])
  return {
    strains: strains.sort((a, b) => b.size - a.size),
    ranking: [...signals.keys()].sort((a, b) => blame[b] - blame[a] || a - b)
  }
}
