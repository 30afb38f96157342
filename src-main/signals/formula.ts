// A formula's errors on a history, and its fit by least squares.
import { timesSquare } from '../compute/dense.ts'
import { ridgeInverse } from '../compute/small-matrix.ts'
import { HOUR } from '../network/buckets.ts'
import type { History } from './history.ts'
import type { Formula, SignalFacts } from './model.ts'

const FOLDS = 5

/** Between the middles of the hours, the profile runs straight. */
function profileAt(profile: number[], time: number): number {
  const hours = time / HOUR - 0.5
  const hour = Math.floor(hours)
  const before = profile[hour - 24 * Math.floor(hour / 24)]
  return before + (hours - hour) * (profile[hour + 1 - 24 * Math.floor((hour + 1) / 24)] - before)
}

/** Measured minus expected, for the rows from `from`, into `errors`. NaN where a value is missing or the formula does not apply. */
export function errorsOf(
  { signal, terms, intercept, profile, above }: Formula,
  { times, columns, depth }: History,
  errors: Float64Array = new Float64Array(times.length),
  from = 0
): Float64Array {
  const own = columns[signal]
  const { length } = errors
  for (let i = 0; i < length; i++) errors[i] = own[from + i] - intercept
  let lags = 0
  for (const { signal, lag, weight } of terms) {
    const column = columns[signal]
    for (let i = Math.max(0, lag - from); i < length; i++) errors[i] -= weight * column[from + i - lag]
    lags = Math.max(lags, lag)
  }
  if (lags) for (let i = 0; i < length; i++) if (depth[from + i] < lags) errors[i] = NaN
  if (profile) for (let i = 0; i < length; i++) errors[i] -= profileAt(profile, times[from + i])
  if (above !== undefined) for (let i = 0; i < length; i++) if (!(own[from + i] > above)) errors[i] = NaN
  return errors
}

export interface Fit {
  formula: Formula
  /** Each from a fit that did not see its fifth of the rows. */
  errors: Float64Array
}

/**
 * Corrects the formula's intercept, and the weights of its first `free` terms. `pull` is how many rows' worth of trust
 * their present weights get.
 */
export function fit(
  start: Formula,
  history: History,
  facts: Pick<SignalFacts, 'mean' | 'spread'>[],
  { free = start.terms.length, pull = 0, folds = FOLDS } = {}
): Fit {
  const rows = history.times.length
  const errors = errorsOf(start, history)
  const terms = start.terms.slice(0, free)
  const width = free + 1
  const inputs = terms.map(({ signal }) => history.columns[signal])
  const lags = Int32Array.from(terms, ({ lag }) => lag)
  const means = Float64Array.from(terms, ({ signal }) => facts[signal].mean)
  const factors = Float64Array.from(terms, ({ signal }) => 1 / facts[signal].spread)
  const row = new Float64Array(width + 1).fill(1)
  const foldStart = (fold: number): number => Math.ceil((fold * rows) / folds)

  // Each holds the products of the inputs, 1 and the error, as a lower triangle.
  const sums = Array.from({ length: folds }, (_, fold) => {
    const sums = new Float64Array((width + 1) ** 2)
    for (let at = foldStart(fold), end = foldStart(fold + 1); at < end; at++) {
      if (Number.isNaN((row[width] = errors[at]))) continue
      for (let k = 0; k < free; k++) row[k] = (inputs[k][at - lags[k]] - means[k]) * factors[k]
      for (let i = 0; i <= width; i++)
        for (let j = 0, value = row[i]; j <= i; j++) sums[i * (width + 1) + j] += value * row[j]
    }
    return sums
  })
  const all = sums.reduce((total, fold) => total.map((value, i) => value + fold[i]))
  const solve = (sums: Float64Array): Float64Array => {
    const square = Float64Array.from({ length: width * width }, (_, at) => {
      const [i, j] = [Math.floor(at / width), at % width]
      return sums[Math.max(i, j) * (width + 1) + Math.min(i, j)] + (i === j && i < free ? pull : 0)
    })
    return timesSquare({ width, values: sums.subarray(width * (width + 1), -1) }, ridgeInverse(square, 1e-9 * rows))
      .values
  }

  sums.forEach((own, fold) => {
    const change = solve(all.map((value, i) => value - own[i]))
    const [first, end] = [foldStart(fold), foldStart(fold + 1)]
    for (let at = first; at < end; at++) errors[at] -= change[free]
    for (let k = 0; k < free; k++) {
      const [input, lag, mean, weight] = [inputs[k], lags[k], means[k], change[k] * factors[k]]
      for (let at = Math.max(first, lag); at < end; at++) errors[at] -= weight * (input[at - lag] - mean)
    }
  })
  const change = solve(all)
  const formula = {
    ...start,
    terms: start.terms.map((term, k) => (k < free ? { ...term, weight: term.weight + change[k] * factors[k] } : term)),
    intercept: terms.reduce((total, _, k) => total - change[k] * factors[k] * means[k], start.intercept + change[free])
  }
  return { formula, errors }
}
