// Logistic regression by Newton's method, drawn towards given weights.
import { addScaled, dot, timesSquare, type Rows } from './dense.ts'
import { ridgeInverse } from './small-matrix.ts'

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))
export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds))
export const logit = (probability: number): number => Math.log(probability / (1 - probability))

export interface Examples {
  features: Rows
  /** From 0 to 1. */
  labels: Float64Array
  /** How much each example counts. */
  weight: number
}

/** `pull[i]` is the precision of a normal prior on weight i around `prior[i]`. */
export function fitLogistic(
  { features, labels, weight }: Examples,
  prior: Float64Array,
  pull: Float64Array
): Float64Array {
  const { width, values } = features
  const fitted = prior.slice()
  for (let round = 0; round < 25; round++) {
    const slope = fitted.map((value, i) => pull[i] * (value - prior[i]))
    const curvature = new Float64Array(width * width)
    for (let row = 0, at = 0; row < labels.length; row++, at += width) {
      let logOdds = 0
      for (let i = 0; i < width; i++) logOdds += fitted[i] * values[at + i]
      const probability = sigmoid(logOdds)
      const error = weight * (probability - labels[row])
      const spread = weight * probability * (1 - probability)
      for (let i = 0; i < width; i++) {
        const value = values[at + i]
        if (!value) continue
        slope[i] += error * value
        for (let j = 0; j <= i; j++) curvature[i * width + j] += spread * value * values[at + j]
      }
    }
    for (let i = 0; i < width; i++) {
      curvature[i * width + i] += pull[i]
      for (let j = 0; j < i; j++) curvature[j * width + i] = curvature[i * width + j]
    }
    const step = timesSquare({ width, values: slope }, ridgeInverse(curvature, 1e-9)).values
    const length = Math.sqrt(dot(step, step))
    // A whole Newton step overshoots while the probabilities are near 0 or 1.
    addScaled(fitted, -Math.min(1, 2 / length), step)
    if (length < 0.02) break
  }
  return fitted
}
