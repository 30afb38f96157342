import { expect, it } from 'vitest'
import { sum } from '../../src-main/compute/arrays.ts'
import compiled from '../../src-main/compute/compiled/node2vec.ts'
import { Kernel } from '../../src-main/compute/kernel.ts'
import { sigmoid } from '../../src-main/compute/logistic.ts'
import { randomNormal, seededRandom } from '../../src-main/compute/random.ts'

const RATES = [0.025, 0.025, 0, 0.05, 0.025, 0.01]
const TARGETS = [0, 1, 2, 3, 4, 5]
/** A walk may come back, so a row may be a context twice. */
const CONTEXTS = [6, 7, 8, 7, 9]

function plainStep(rows, label) {
  const errors = CONTEXTS.map((context) =>
    TARGETS.map((target) => {
      const score = sum(rows[context].map((value, k) => value * rows[target][k]))
      return RATES[target] * ((target ? 0 : label) - sigmoid(score))
    })
  )
  CONTEXTS.forEach((context, i) => {
    const before = rows[context]
    for (const target of TARGETS) {
      rows[context] = rows[context].map((value, k) => value + errors[i][target] * rows[target][k])
      rows[target] = rows[target].map((value, k) => value + errors[i][target] * before[k])
    }
  })
  return rows.flat()
}

it.each([
  [4, 1, 1],
  [20, 0, 0.5],
  [128, 1, 0.3],
  [128, 1, 2]
])('steps as plain code does, at width %d with label %d and spread %d', (width, label, spread) => {
  const { arrays, functions } = new Kernel(compiled, {
    arrays: {
      model: [Float32Array, 10 * width],
      rowOfSlot: [Int32Array, 16],
      keep: [Float32Array, 8],
      scratch: [Float32Array, 8 * CONTEXTS.length]
    }
  })
  const { model, rowOfSlot: lists, keep: rates, scratch: errors } = arrays
  const random = seededRandom(width)
  model.set(model.map(() => spread * randomNormal(random)))
  lists.set([...TARGETS, ...CONTEXTS].map((row) => model.byteOffset + 4 * width * row))
  rates.set(RATES)
  const expected = plainStep(
    Array.from({ length: 10 }, (_, row) => [...model.subarray(row * width, (row + 1) * width)]),
    label
  )

  const contexts = lists.subarray(TARGETS.length).byteOffset
  functions.trainWindow(
    contexts,
    CONTEXTS.length,
    lists.byteOffset,
    label,
    rates.byteOffset,
    errors.byteOffset,
    4 * width
  )
  expect(Math.max(...expected.map((value, i) => Math.abs(value - model[i])))).toBeLessThan(3e-4 * spread)
})
