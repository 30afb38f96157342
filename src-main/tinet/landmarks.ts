// Landmark MDS (de Silva and Tenenbaum, 2004) over breadth-first search: the linear form of TINET's Eq. 3.
import { zeroRows, type Rows } from '../compute/dense.ts'
import type { Random } from '../compute/random.ts'
import { eigenpairs } from '../compute/small-matrix.ts'
import { degreeOf, sizeOf, type Adjacency } from '../network/adjacency.ts'

/** Searches stop here, which keeps them linear on long chains. */
const FARTHEST = 16
const WORD = 32

/** Drawn in proportion to degree, since a hub lies on more meta-paths than a leaf. */
export function chooseLandmarks(graph: Adjacency, count: number, random: Random): Int32Array {
  const keys = Float64Array.from(
    { length: sizeOf(graph) },
    (_, i) => -Math.log(1 - random()) / (degreeOf(graph, i) + 0.01)
  )
  const limit = keys.toSorted()[Math.min(count, keys.length) - 1]
  return Int32Array.from(
    keys
      .keys()
      .filter((i) => keys[i] <= limit)
      .take(count)
  )
}

/** Hops from each entity to each landmark, a row an entity. Out of reach counts as one hop beyond the farthest. */
export function hopsToLandmarks(graph: Adjacency, landmarks: Int32Array): Uint8Array {
  const { start, items } = graph
  const size = sizeOf(graph)
  const unreached = 255
  const hops = new Uint8Array(size * landmarks.length).fill(unreached)
  let farthest = 0
  // One search serves 32 landmarks, a bit each.
  for (let base = 0; base < landmarks.length; base += WORD) {
    const reached = new Int32Array(size)
    let frontier = new Int32Array(size)
    landmarks.subarray(base, base + WORD).forEach((entity, bit) => (frontier[entity] = 1 << bit))
    for (let depth = 0, moving = true; moving && depth <= FARTHEST; depth++) {
      const next = new Int32Array(size)
      moving = false
      for (let entity = 0; entity < size; entity++) {
        const arrived = frontier[entity] & ~reached[entity]
        if (!arrived) continue
        moving = true
        reached[entity] |= arrived
        for (let bits = arrived; bits; bits &= bits - 1)
          hops[entity * landmarks.length + base + 31 - Math.clz32(bits & -bits)] = depth
        for (let i = start[entity]; i < start[entity + 1]; i++) next[items[i]] |= arrived
      }
      if (moving) farthest = Math.max(farthest, depth)
      frontier = next
    }
  }
  for (let i = 0; i < hops.length; i++) if (hops[i] === unreached) hops[i] = farthest + 1
  return hops
}

/**
 * Places entities so that their squared distances to the landmarks match `distances`, a row an entity.
 * `between` holds the landmarks' own rows.
 */
export function placeByLandmarks(between: Rows, distances: Rows, dimensions: number): Rows {
  const count = between.width
  const means = new Float64Array(count)
  between.values.forEach((value, i) => (means[i % count] += value / count))
  const overall = means.reduce((total, mean) => total + mean / count, 0)
  const centred = between.values.map(
    (value, i) => -0.5 * (value - means[i % count] - means[Math.floor(i / count)] + overall)
  )
  const axes = eigenpairs(centred)
    .slice(0, dimensions)
    .filter(({ value }) => value > 1e-9)

  const height = distances.values.length / count
  const placed = zeroRows(height, axes.length)
  axes.forEach(({ value, vector }, axis) => {
    const weights = Float64Array.from(vector, (part) => (-0.5 * part) / Math.sqrt(value))
    for (let row = 0; row < height; row++) {
      let position = 0
      for (let i = 0; i < count; i++) position += weights[i] * (distances.values[row * count + i] - means[i])
      placed.values[row * axes.length + axis] = position
    }
  })
  return placed
}
