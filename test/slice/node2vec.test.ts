import { describe, expect, it } from 'vitest'
import { groupOf, range, sum } from '../../src-main/compute/arrays.ts'
import { randomBelow, seededRandom } from '../../src-main/compute/random.ts'
import { adjacencyFrom } from '../../src-main/network/adjacency.ts'
import { node2vec, NODE2VEC_DEFAULTS, walksOf } from '../../src-main/slice/node2vec.ts'

const SMALL = { ...NODE2VEC_DEFAULTS, dimensions: 16, walkLength: 20, window: 5 }
/** Enough work on 400 entities for several lanes. */
const LARGE = { ...NODE2VEC_DEFAULTS, dimensions: 64, walksPerNode: 40 }
const GROUPS = 4

function graphOf(size, edges) {
  const [first, second] = [0, 1].map((end) => Int32Array.from(edges, (edge) => edge[end]))
  return adjacencyFrom(size, first, second, range(edges.length))
}

/** An entity's group is its number modulo GROUPS, and one edge in ten goes anywhere. */
function groupEdges(size) {
  const random = seededRandom(3)
  return Array.from({ length: 5 * size }, (_, i) => [
    i % size,
    random() < 0.1 ? randomBelow(random, size) : GROUPS * randomBelow(random, size / GROUPS) + (i % GROUPS)
  ])
}

/** Each entity hangs on its group's hub alone, and the hubs form a chain. */
const hubEdges = (size) => Array.from({ length: size - 1 }, (_, i) => [i + 1, i + 1 < GROUPS ? i : (i + 1) % GROUPS])

const rowsOf = (vectors, { dimensions }) =>
  Array.from({ length: vectors.length / dimensions }, (_, i) => vectors.subarray(i * dimensions, (i + 1) * dimensions))
const cosine = (a, b) => sum(a.map((value, k) => value * b[k])) / Math.hypot(...a) / Math.hypot(...b)

/** The share of entities that are nearer to another of their group than to one of the next. */
function separation(rows) {
  const near = (i, step) => cosine(rows[i], rows[(i + step) % rows.length])
  return rows.filter((_, i) => near(i, GROUPS) > near(i, GROUPS + 1)).length / rows.length
}

describe('walks', () => {
  // From 0 through 1, the way leads back, to their common neighbour 2, or outwards to 3 or 4.
  const graph = graphOf(6, [
    [0, 1],
    [0, 2],
    [1, 2],
    [1, 3],
    [1, 4]
  ])

  it('start equally often from each entity that has a neighbour, and follow edges', () => {
    const starts = [0, 0, 0, 0, 0, 0]
    for (const walk of walksOf(graph, { ...SMALL, p: 2, q: 0.5 }, 1)) {
      starts[walk[0]]++
      expect(walk).toHaveLength(SMALL.walkLength)
      expect(walk.every((entity, i) => !i || groupOf(graph, walk[i - 1]).includes(entity))).toBe(true)
    }
    expect(starts).toEqual([10, 10, 10, 10, 10, 0])
  })

  it.each([
    [1, 1],
    [0.25, 4],
    [4, 0.25],
    [0.1, 0.5],
    [2, 3]
  ])('are biased by p = %d and q = %d', (p, q) => {
    expectSteps(graph, p, q, [1 / p, 0, 1, 1 / q, 1 / q])
  })

  it('keep their bias where nearly every try is rejected', () => {
    expectSteps(
      graphOf(4, [
        [0, 1],
        [1, 2],
        [1, 3]
      ]),
      1000,
      3000,
      [3, 0, 1, 1]
    )
  })

  function expectSteps(graph, p, q, weights) {
    const counts = weights.map(() => 0)
    for (const walk of walksOf(graph, { ...SMALL, walksPerNode: 4000, p, q }, 1)) {
      for (let i = 2; i < walk.length; i++) if (walk[i - 2] === 0 && walk[i - 1] === 1) counts[walk[i]]++
    }
    weights.forEach((weight, next) =>
      expect(Math.abs(counts[next] / sum(counts) - weight / sum(weights))).toBeLessThan(0.015)
    )
  }
})

describe('node2vec', () => {
  it.each([
    ['groups, in one lane', 400, groupEdges, SMALL],
    ['groups in a small graph', 40, groupEdges, SMALL],
    ['groups, with odd sizes', 400, groupEdges, { ...SMALL, dimensions: 7, negatives: 8, p: 0.5, q: 2 }],
    ['groups, in several lanes', 400, groupEdges, LARGE],
    ['hubs, in several lanes', 400, hubEdges, LARGE]
  ])('separates %s', async (_, size, edges, settings) => {
    const rows = rowsOf(await node2vec(graphOf(size, edges(size)), settings, { seed: 1 }), settings)
    expect(separation(rows)).toBeGreaterThan(0.94)
    expect(Math.max(...rows.map((row) => Math.hypot(...row)))).toBeLessThan(10)
  })

  it('gives the same bits on any number of threads, and others for another seed', async () => {
    const graph = graphOf(400, [...hubEdges(400), ...groupEdges(200)])
    const bits = async (settings, options) => Buffer.from((await node2vec(graph, settings, options)).buffer)
    const alone = await bits(LARGE, { seed: 1, threads: 1 })
    expect(alone.equals(await bits(LARGE, { seed: 1, threads: 3 }))).toBe(true)
    expect((await bits(SMALL, { seed: 1 })).equals(await bits(SMALL, { seed: 2 }))).toBe(false)
  })

  it('gives zeros to entities without a neighbour, even from a warm start', async () => {
    const start = new Float32Array(3 * SMALL.dimensions).fill(0.1)
    const rows = rowsOf(await node2vec(graphOf(3, [[0, 2]]), SMALL, { seed: 1, start }), SMALL)
    expect(rows.map((row) => Math.hypot(...row) > 0)).toEqual([true, false, true])
    expect(await node2vec(graphOf(2, []), SMALL, { seed: 1 })).toEqual(new Float32Array(2 * SMALL.dimensions))
    expect(await node2vec(graphOf(0, []), SMALL, { seed: 1 })).toHaveLength(0)
  })

  it('keeps the orientation of a warm start, and places new entities in it', async () => {
    const edges = groupEdges(400)
    const start = await node2vec(
      graphOf(
        400,
        edges.filter((edge) => Math.max(...edge) < 360)
      ),
      SMALL,
      { seed: 1 }
    )
    const before = rowsOf(start, SMALL).slice(0, 360)
    const after = async (start) => rowsOf(await node2vec(graphOf(400, edges), SMALL, { seed: 2, start }), SMALL)
    const agreement = (rows) => sum(before.map((row, i) => cosine(row, rows[i]))) / before.length
    const warm = await after(start)
    expect(agreement(warm)).toBeGreaterThan(0.9)
    expect(agreement(await after(undefined))).toBeLessThan(0.5)
    expect(separation([...before.slice(0, GROUPS), ...warm.slice(360)])).toBeGreaterThan(0.94)
  })

  it('reports rising progress up to 1', async () => {
    const fractions = []
    await node2vec(graphOf(40, groupEdges(40)), SMALL, { seed: 1, onProgress: (fraction) => fractions.push(fraction) })
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect(fractions.at(-1)).toBe(1)
  })

  it('refuses what it cannot work with', async () => {
    const run = (change, start) => node2vec(graphOf(2, [[0, 1]]), { ...SMALL, ...change }, { seed: 1, start })
    await expect(run({ p: 0 })).rejects.toThrow('p is 0')
    await expect(run({ window: 2.5 })).rejects.toThrow('window is 2.5')
    await expect(run({}, new Float32Array(3))).rejects.toThrow('start has 3 numbers')
    await expect(run({ dimensions: 2 ** 30 })).rejects.toThrow('its limit is 4 GiB')
  })
})
