// node2vec (Grover and Leskovec, 2016): a vector an entity, from skip-gram with negative sampling on biased walks.
// The work is in compute/kernels/node2vec.ts. The learning rate, thinning and noise are those of word2vec.
import { availableParallelism } from 'node:os'
import { indicesWhere, sum } from '../compute/arrays.ts'
import compiled from '../compute/compiled/node2vec.ts'
import { Kernel } from '../compute/kernel.ts'
import { clamp } from '../compute/logistic.ts'
import { seededRandom, shuffle } from '../compute/random.ts'
import { degreeOf, sizeOf, type Adjacency } from '../network/adjacency.ts'

export const NODE2VEC_DEFAULTS = {
  dimensions: 128,
  walksPerNode: 10,
  walkLength: 80,
  window: 10,
  negatives: 5,
  p: 1,
  q: 1
}
export type Node2vecSettings = typeof NODE2VEC_DEFAULTS

export interface Node2vecOptions {
  seed: number
  /** An earlier result to go on from, with zeros for new entities. The new one keeps its orientation. */
  start?: Float32Array
  onProgress?: (fraction: number) => void
  /** All cores by default. It has no bearing on the result. */
  threads?: number
}

const FIRST_RATE = 0.025
/** Visits to an entity are thinned out once it has a few times this share of them all. */
const THINNING_SHARE = 1e-3
const NOISE_POWER = 0.75
const NOISE_ENTRIES_AN_ENTITY = 16
/** Walks an entity from which the shares of visits are estimated. */
const COUNTED_WALKS = 3
/** The lanes are merged at least about this often. */
const ROUNDS = 256
const MOST_LANES = 16
/** In steps times window times dimensions: about a quarter of a second, below which a thread does not pay. */
const WORK_A_LANE = 2e8
const MOST_STEPS_A_LANE = 4096

function check(settings: Node2vecSettings): void {
  for (const [name, value] of Object.entries(settings)) {
    const whole = name !== 'p' && name !== 'q'
    if (value > 0 && (whole ? Number.isInteger(value) : Number.isFinite(value))) continue
    throw new RangeError(`node2vec: ${name} is ${value}, and must be a ${whole ? 'whole ' : ''}number above 0.`)
  }
}

/** The lanes follow from the size of the job and never from the machine, so that every machine gives one result. */
function scheduleOf(
  walkCount: number,
  { dimensions, walkLength, window }: Node2vecSettings
): { laneCount: number; walksALane: number } {
  const work = walkCount * walkLength * Math.min(window, walkLength) * dimensions
  const laneCount = clamp(2 ** Math.floor(Math.log2(work / WORK_A_LANE)), 1, MOST_LANES)
  return { laneCount, walksALane: Math.ceil(Math.min(walkCount / ROUNDS / laneCount, MOST_STEPS_A_LANE / walkLength)) }
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the type would repeat the layout
function setUp(graph: Adjacency, settings: Node2vecSettings, seed: number, mostThreads: number) {
  check(settings)
  const { dimensions, walksPerNode, walkLength, window, negatives, p, q } = settings
  const entityCount = sizeOf(graph)
  const origins = indicesWhere(entityCount, (entity) => degreeOf(graph, entity) > 0)
  const walkCount = origins.length * walksPerNode
  const { laneCount, walksALane } = scheduleOf(walkCount, settings)
  const threads = Math.min(mostThreads, laneCount)
  const width = 4 * Math.ceil(dimensions / 4)
  const copyingLanes = laneCount > 1 ? laneCount : 0
  const laneRoom = Math.min(2 * entityCount, walksALane * walkLength * (2 + negatives))
  // As trainWalk divides it, in whole cache lines.
  const scratchLength = 16 * Math.ceil((16 + width + 11 * walkLength) / 16)
  const noiseCount = NOISE_ENTRIES_AN_ENTITY * origins.length
  const kernel = new Kernel(compiled, {
    threads,
    arrays: {
      neighbourStart: [Int32Array, graph.start.length],
      neighbours: [Int32Array, graph.items.length],
      origins: [Int32Array, origins.length],
      model: [Float32Array, 2 * entityCount * width],
      visits: [Int32Array, entityCount],
      keep: [Float32Array, entityCount],
      noise: [Int32Array, noiseCount],
      slotOfRow: [Int32Array, copyingLanes * 2 * entityCount],
      rowOfSlot: [Int32Array, copyingLanes * laneRoom],
      effortOfSlot: [Float32Array, copyingLanes * laneRoom],
      copies: [Float32Array, copyingLanes * laneRoom * width],
      slotCounts: [Int32Array, laneCount],
      scratch: [Int32Array, laneCount * scratchLength],
      totals: [Float32Array, 4 * entityCount]
    },
    values: {
      ...{ seed, entityCount, walkLength, window, negatives, laneCount, laneRoom, noiseCount },
      originCount: origins.length,
      returnWeight: 1 / p,
      outwardWeight: 1 / q,
      rowBytes: 4 * width,
      scratchBytes: 4 * scratchLength
    }
  })
  kernel.arrays.neighbourStart.set(graph.start)
  kernel.arrays.neighbours.set(graph.items)
  kernel.arrays.origins.set(shuffle(origins, seededRandom(seed)))
  return { kernel, width, walkCount, laneCount, walksARound: laneCount * walksALane, threads }
}

function fillSamplingTables({ origins, visits, keep, noise }: ReturnType<typeof setUp>['kernel']['arrays']): void {
  // In a small graph every entity has a large share.
  const threshold = Math.max(THINNING_SHARE, 1 / origins.length) * sum(visits)
  const weights = Float64Array.from(visits, (count) => count ** NOISE_POWER)
  const entriesAWeight = noise.length / sum(weights)
  let filled = 0
  for (let entity = 0; entity < visits.length; entity++) {
    if (!visits[entity]) continue
    keep[entity] = Math.sqrt(threshold / visits[entity]) + threshold / visits[entity]
    noise.fill(entity, Math.round(filled), Math.round((filled += weights[entity] * entriesAWeight)))
  }
}

/** The walks that `node2vec` trains on with this seed. Each is overwritten by the next. */
export function* walksOf(graph: Adjacency, settings: Node2vecSettings, seed: number): Generator<Int32Array> {
  const { kernel, walkCount } = setUp(graph, settings, seed, 1)
  const steps = kernel.arrays.scratch.subarray(0, settings.walkLength)
  for (let walk = 0; walk < walkCount; walk++) {
    kernel.functions.writeWalk(walk, steps.byteOffset)
    yield steps
  }
}

/** A row an entity, all zeros for one with no neighbour. It holds up the calling thread while it works. */
export async function node2vec(
  graph: Adjacency,
  settings: Node2vecSettings,
  { seed, start, onProgress, threads: mostThreads = availableParallelism() }: Node2vecOptions
): Promise<Float32Array> {
  const { dimensions, walksPerNode } = settings
  const length = sizeOf(graph) * dimensions
  if (start && start.length !== length) {
    throw new RangeError(`node2vec: start has ${start.length} numbers, and must have ${length}.`)
  }
  const { kernel, width, walkCount, laneCount, walksARound, threads } = setUp(graph, settings, seed, mostThreads)
  try {
    const { model, origins, scratch } = kernel.arrays
    kernel.functions.countVisits(origins.length * Math.min(walksPerNode, COUNTED_WALKS))
    scratch.fill(0)
    fillSamplingTables(kernel.arrays)
    kernel.functions.randomStart(dimensions)
    for (const entity of start ? origins : []) {
      const row = start!.subarray(entity * dimensions, (entity + 1) * dimensions)
      if (row.some((value) => value !== 0)) model.set(row, entity * width)
    }

    for (let first = 0; first < walkCount; first += walksARound) {
      const end = Math.min(walkCount, first + walksARound)
      kernel.share('trainLane', laneCount, first, end, FIRST_RATE * (1 - first / walkCount))
      if (laneCount > 1) kernel.share('mergePart', threads, threads)
      onProgress?.(end / walkCount)
    }

    const vectors = new Float32Array(length)
    for (const entity of origins)
      vectors.set(model.subarray(entity * width, entity * width + dimensions), entity * dimensions)
    return vectors
  } finally {
    await kernel.close()
  }
}
