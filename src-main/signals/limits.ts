// How far an invariant may err. The fewer independent rows stand behind an estimate, the wider it is made.
import { clamp } from '../compute/logistic.ts'
import { DAY } from '../network/buckets.ts'
import { Gauge, RECENT, type Totals } from './evidence.ts'
import type { Fit } from './formula.ts'
import type { Limits, SignalFacts, SignalModel } from './model.ts'
import { momentsOf, quantilesOf, wanderOf } from './statistics.ts'

/** No formula is taken to be surer than this share of its signal's spread; one of running equipment may be a tenth of that. */
const LEAST_ERROR = 0.03
/** A scale puts this share of the errors within so many of itself, which allows for heavy tails. */
const TAIL = { share: 0.98, twoSided: 2.33, oneSided: 2.05 }
/** With fewer independent rows, a formula without the signal's own past is not known to hold. */
const LEAST_INDEPENDENT = 4
const WIDENING = { bySample: 2, ofSize: 4, rows: 30 }
const TRACKING = { ofWanderer: 0.01, rows: 2, most: 0.03 }
/** The threshold lies this far above the score that 1 normal row in 100 passes. */
const MARGIN = { factor: 1.15, plus: 3 }
/** However fast the rows come, no more than this many normal ones a day may pass it. */
const ROWS_A_DAY = 3

export const leastErrorOf = ({ spread }: Pick<SignalFacts, 'spread'>, isRunning = false): number =>
  (LEAST_ERROR * spread) / (isRunning ? 10 : 1)

/** Null for a formula that does not hold across the whole period. */
export function limitsOf({ formula: { kind }, errors }: Fit, facts: SignalFacts): Limits | null {
  const moments = momentsOf(errors)
  const { count, memory } = moments
  const { share, drifts } = wanderOf(errors, moments)
  if (
    count < LEAST_INDEPENDENT ||
    (kind !== 'dynamic' && ((drifts && kind !== 'level') || count < LEAST_INDEPENDENT * memory))
  )
    return null
  const error = Math.hypot(moments.size, leastErrorOf(facts, kind === 'running'))
  // A level that wanders is the process moving. A relation that wanders is wear or weather, and is followed.
  const tracking =
    kind === 'others' || kind === 'dynamic'
      ? Math.max(TRACKING.ofWanderer * clamp((share - 0.1) / 0.2, 0, 1), Math.min(TRACKING.most, TRACKING.rows / count))
      : 0

  const gauge = new Gauge({ error, tracking })
  const [now, mean, size] = [0, 1, 2].map(() => new Float64Array(count))
  for (let row = 0, at = 0; row < errors.length; row++) {
    if (Number.isNaN(errors[row])) continue
    gauge.take(errors[row])
    now[at] = gauge.now
    mean[at] = gauge.mean
    size[at++] = gauge.size
  }
  const scaleOf = (values: Float64Array, least: number, isOneSided = false): number => {
    const { size, memory } = momentsOf(values)
    if (!isOneSided) for (let i = 0; i < count; i++) values[i] = Math.abs(values[i])
    const tail =
      quantilesOf(values, Math.min(TAIL.share, 1 - 3 / count))[0] / (isOneSided ? TAIL.oneSided : TAIL.twoSided)
    return (
      Math.max(size, least, tail) * (1 + WIDENING.bySample * Math.sqrt(memory / count)) * (1 + WIDENING.rows / count)
    )
  }
  // The least of each is what white noise would give.
  const scales: Limits['scales'] = [
    scaleOf(now, 1),
    scaleOf(mean, Math.sqrt(RECENT.mean / (2 - RECENT.mean))),
    Math.hypot(scaleOf(size, Math.sqrt(RECENT.size / 4), true), Math.sqrt((WIDENING.ofSize * memory) / count))
  ]
  return { error, scales, memory, tracking }
}

export function thresholdsOf({ all, now }: Totals, step: number): Pick<SignalModel, 'threshold' | 'calm'> {
  const [rare, daily] = quantilesOf(all, 0.99, Math.max(0, 1 - (ROWS_A_DAY * step) / DAY))
  return { threshold: Math.max(MARGIN.factor * rare + MARGIN.plus, daily), calm: quantilesOf(now, 0.9)[0] }
}
