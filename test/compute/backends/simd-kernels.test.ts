// Our kernels against those of TensorFlow.js's plain back end, on shapes that meet every edge of the SIMD loops.
import '@tensorflow/tfjs-backend-cpu'
import * as tf from '@tensorflow/tfjs-core'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { useBackend } from '../../../src-main/compute/backends/use-backend.ts'
import { seededRandom } from '../../../src-main/compute/random.ts'
import { disagreement } from './agreement.ts'

beforeAll(() => useBackend('wasm'))

interface Case {
  shapes: number[][]
  of: (...inputs: tf.Tensor[]) => tf.Tensor
}

/** The output, and the gradient of each input. */
async function outcomeOn(backend: string, { shapes, of }: Case): Promise<{ shape: number[]; values: Float32Array }[]> {
  await tf.setBackend(backend)
  const random = seededRandom(1)
  const noise = (shape: number[]): tf.Tensor =>
    tf.tensor(
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => (random() < 0.5 ? -1 : 1) * (0.5 + random())),
      shape
    )
  const tensors = tf.tidy(() => {
    const inputs = shapes.map(noise)
    const output = of(...inputs)
    return [output, ...tf.grads(of)(inputs, noise(output.shape))]
  })
  const outcome = tensors.map((tensor) => ({ shape: tensor.shape, values: tensor.dataSync<'float32'>() }))
  tf.dispose(tensors)
  expect(tf.backend().numDataIds()).toBe(0)
  return outcome
}

const size = fc.integer({ min: 1, max: 19 })
const shape = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 5 })
const flags = fc.array(fc.boolean(), { minLength: 5, maxLength: 5 })
const picks = fc.array(fc.nat(60), { minLength: 5, maxLength: 5 })
const turned = (sides: number[], isTurned: boolean): number[] => (isTurned ? sides.toReversed() : sides)
const from = <Parts extends unknown[]>(
  parts: { [K in keyof Parts]: fc.Arbitrary<Parts[K]> },
  make: (...parts: Parts) => Case
): fc.Arbitrary<Case> => fc.tuple<Parts>(...parts).map((values) => make(...values))

const CASES: Record<string, fc.Arbitrary<Case>> = {
  products: from([size, size, size, flags], (rows, inner, columns, [turnA, turnB, isBatched]) => ({
    shapes: [turned([rows, inner], turnA), turned([inner, columns], turnB)].map((s) => (isBatched ? [3, ...s] : s)),
    of: (a, b) => tf.matMul(a, b, turnA, turnB)
  })),
  'products of many rows': from([fc.integer({ min: 90, max: 300 }), size, size], (rows, inner, columns) => ({
    shapes: [
      [rows, inner],
      [inner, columns]
    ],
    of: (a, b) => tf.matMul(a, b)
  })),
  'fused products': from([size, size, size, flags], (rows, inner, columns, [transposeB, isRectified]) => ({
    shapes: [[rows, inner], turned([inner, columns], transposeB), [columns]],
    of: (a, b, bias) => tf.fused.matMul({ a, b, bias, transposeB, activation: isRectified ? 'relu' : 'linear' })
  })),
  broadcasts: from([shape, flags, flags, picks], (sides, thinA, thinB, [operation, dropped]) => ({
    shapes: [thinA, thinB].map((thin, i) => sides.map((n, axis) => (thin[axis] ? 1 : n)).slice(i * (dropped % 3))),
    of: [tf.add, tf.sub, tf.mul, tf.div][operation % 4]
  })),
  relu: from([shape], (sides) => ({ shapes: [sides], of: tf.relu })),
  sums: from([shape, flags, fc.boolean()], (sides, summed, keepDims) => ({
    shapes: [sides],
    of: (x) =>
      tf.sum(
        x,
        [...sides.keys()].filter((axis) => summed[axis]),
        keepDims
      )
  })),
  gathers: from([shape, picks], (sides, [axis, ...rows]) => ({
    shapes: [sides],
    of: (x) =>
      tf.gather(
        x,
        rows.map((row) => row % sides[axis % sides.length]),
        axis % sides.length
      )
  })),
  slices: from([shape, picks, picks], (sides, starts, lengths) => {
    const begin = sides.map((n, axis) => starts[axis] % n)
    const sizes = sides.map((n, axis) => 1 + (lengths[axis] % (n - begin[axis])))
    return { shapes: [sides], of: (x) => tf.slice(x, begin, sizes) }
  }),
  concatenations: from([shape, picks], (sides, [axis, length]) => ({
    shapes: [sides, sides.with(axis % sides.length, 1 + (length % 4))],
    of: (a, b) => tf.concat([a, b], axis % sides.length)
  })),
  splits: from([shape, picks], (sides, [axis, length]) => ({
    shapes: [sides.with(axis % sides.length, 5)],
    of: (x) => tf.concat(tf.split(x, [1 + (length % 4), -1], axis % sides.length).reverse(), axis % sides.length)
  })),
  transpositions: from([shape, picks], (sides, order) => ({
    shapes: [sides],
    of: (x) =>
      tf.transpose(
        x,
        [...sides.keys()].sort((a, b) => order[a] - order[b])
      )
  })),
  tilings: from([size, size, picks], (rows, columns, [down, across]) => ({
    shapes: [[rows, columns]],
    of: (x) => tf.tile(x, [1 + (down % 3), 1 + (across % 3)])
  }))
}

test.each(Object.entries(CASES))('%s and their gradients are right, and leak nothing', (_, cases) =>
  fc.assert(
    fc.asyncProperty(cases, async (example) => {
      const [expected, actual] = [await outcomeOn('cpu', example), await outcomeOn('wasm', example)]
      expect(actual.map(({ shape }) => shape)).toEqual(expected.map(({ shape }) => shape))
      actual.forEach(({ values }, i) => expect(disagreement(values, expected[i].values)).toBeLessThan(1e-4))
    }),
    { seed: 1, numRuns: 60 }
  )
)

test('NaN passes through, and an index out of range is refused', async () => {
  await useBackend('wasm')
  tf.tidy(() => {
    const x = tf.tensor([NaN, -1, 0, 2, NaN])
    expect(tf.relu(x).arraySync()).toEqual([NaN, 0, 0, 2, NaN])
    expect(tf.step(x, 0.5).arraySync()).toEqual([NaN, 0.5, 0.5, 1, NaN])
    expect(() => tf.gather(x, [5])).toThrow(/index/)
    expect(() => tf.gather(x, [-1])).toThrow(/index/)
  })
})
