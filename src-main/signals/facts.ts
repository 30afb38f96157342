// What each signal is like by itself.
import { silenceOf, type Series } from './history.ts'
import type { SignalFacts } from './model.ts'
import { momentsOf, precisionOf, quantilesOf } from './statistics.ts'

const MOST_STATES = 12
/** Fewer rows have not shown a signal's extremes. */
const ROWS_FOR_EXTREMES = 2000

export function factsOf(series: Series, column: Float64Array): SignalFacts {
  const { count, mean, variance } = momentsOf(column)
  const states = new Set<number>()
  let [least, most, steps, still, missing, longestStill, longestMissing] = [Infinity, -Infinity, 0, 0, 0, 0, 0]
  for (let row = 0; row < column.length; row++) {
    const value = column[row]
    missing = Number.isNaN(value) ? missing + 1 : 0
    if (missing > longestMissing) longestMissing = missing
    if (missing) continue
    still = value === column[row - 1] ? still + 1 : 1
    if (still > longestStill) longestStill = still
    if (value < least) least = value
    if (value > most) most = value
    if (row) steps += (value - column[row - 1]) ** 2 || 0
    if (states.size <= MOST_STATES) states.add(value)
  }
  const [low, high] = quantilesOf(column, 0.01, 0.99)
  return {
    name: series.name,
    unit: series.unit,
    mean,
    // A constant has no spread of its own to be judged by.
    spread: most > least ? Math.sqrt(variance) : 0.1 * Math.max(1, Math.abs(mean)),
    roughness: Math.sqrt(steps / count),
    least,
    most,
    tails: count >= ROWS_FOR_EXTREMES ? [low - least, most - high] : null,
    precision: precisionOf(column),
    isDiscrete: states.size <= MOST_STATES,
    longestStill,
    longestMissing,
    silence: silenceOf(series)
  }
}
