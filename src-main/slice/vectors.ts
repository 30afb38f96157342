// The global embedding that contexts start from.
import type { SliceSettings } from '#shared/slice.ts'
import { adjacencyOf } from '../network/adjacency.ts'
import { entityCount, findEntity, typeOf, type Network } from '../network/network.ts'
import type { Graph } from './graph.ts'
import type { Vectors } from './inputs.ts'
import { node2vec } from './node2vec.ts'
import { PRESETS } from './presets.ts'

interface Earlier {
  network: Network
  vectors: Vectors
}

function carriedOver({ network: earlier, vectors: { dimensions, values } }: Earlier, network: Network): Float32Array {
  const start = new Float32Array(entityCount(network) * dimensions)
  network.entities.name.forEach((name, entity) => {
    const before = findEntity(earlier, typeOf(network, entity), name)
    if (before >= 0) start.set(values.subarray(before * dimensions, (before + 1) * dimensions), entity * dimensions)
  })
  return start
}

export async function vectorsOf(
  { network }: Graph,
  walked: Int32Array,
  { method, preset, seed }: SliceSettings,
  earlier: Earlier | undefined,
  onProgress: (done: number) => void
): Promise<Vectors> {
  if (method === 'slice-no-global') return { dimensions: 0, values: new Float32Array() }
  const settings = PRESETS[preset].node2vec
  const { dimensions } = settings
  const start = earlier && carriedOver(earlier, network)
  const values = await node2vec(adjacencyOf(network, walked), settings, { seed, start, onProgress })
  // Skip-gram pushes all vectors one way, which would make any two look alike.
  const centre = new Float64Array(dimensions)
  values.forEach((value, i) => (centre[i % dimensions] += (value * dimensions) / values.length))
  for (let at = 0; at < values.length; at += dimensions) {
    const row = values.subarray(at, at + dimensions)
    if (row.some(Boolean)) for (let k = 0; k < dimensions; k++) row[k] -= centre[k]
    const length = Math.hypot(...row) || 1
    for (let k = 0; k < dimensions; k++) row[k] /= length
  }
  return { dimensions, values }
}
