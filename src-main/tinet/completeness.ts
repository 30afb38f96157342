// How much a young network has yet to show, from how much of it was seen only once or twice (Chao, 1987).
import { entityCount, linkCount, type Network } from '../network/network.ts'
import { bitCount } from '../compute/arrays.ts'

/** For each entity, the slices in which any of its links was seen. */
export function entitySlices(network: Network): Uint32Array {
  const { source, target, slices } = network.links
  const seenIn = new Uint32Array(entityCount(network))
  for (let link = 0; link < linkCount(network); link++) {
    seenIn[source[link]] |= slices[link]
    seenIn[target[link]] |= slices[link]
  }
  return seenIn
}

/** The share seen so far, by the bias-corrected Chao2 estimate. Null where there are too few slices to tell. */
export function completeness(seenIn: Uint32Array, slices: number): number | null {
  if (slices < 2 || !seenIn.length) return null
  const times = new Float64Array(slices + 1)
  for (const bits of seenIn) times[bitCount(bits)]++
  const unseen = (((slices - 1) / slices) * times[1] * (times[1] - 1)) / (2 * (times[2] + 1))
  return seenIn.length / (seenIn.length + unseen)
}
