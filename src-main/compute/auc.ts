/** The chance that one of `high` scores above one of `low`, a tie counting half. */
export function areaUnderCurve(high: Float32Array, low: Float32Array): number {
  const sorted = low.toSorted()
  let [below, upTo, total] = [0, 0, 0]
  for (const score of high.toSorted()) {
    while (sorted[below] < score) below++
    while (sorted[upTo] <= score) upTo++
    total += (below + upTo) / 2
  }
  return total / (high.length * low.length)
}
