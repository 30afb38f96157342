// How a young network has grown, and how much more it would by the time it is mature.
import { bitCount } from '../compute/arrays.ts'
import { HOUR } from '../network/buckets.ts'
import { entityCount, linkCount, type Exposure, type Network } from '../network/network.ts'

const MATURE_DAYS = 30
const LEAST_FACTOR = 4

/**
 * How many times as long as now a site will have been watched when it is mature: 30 days, and four times at least.
 * A few hours say nothing of a month, so for them it is four times.
 */
export function maturingFactor({ period, days }: Exposure): number {
  const spansADay = period !== null && period.until - period.from > 12 * HOUR
  return Math.max(LEAST_FACTOR, spansADay ? MATURE_DAYS / days : 0)
}

/**
 * The links still to come, going by the network alone. Links grow as a power of time (Heaps), and the power is the
 * share of links seen in one slice only (Good and Turing).
 */
export function ownGrowth({ links, exposure }: Network): number {
  const all = links.slices.length
  if (!all || !exposure.slices) return 0
  const once = links.slices.filter((bits) => bitCount(bits) === 1).length
  return all * (maturingFactor(exposure) ** (once / all) - 1)
}

/** How many links had been seen by the end of each slice. */
export function growthCurve({ links, exposure }: Network): { minutes: number; links: number }[] {
  const firstSeen = new Int32Array(exposure.slices)
  for (const bits of links.slices) if (bits) firstSeen[31 - Math.clz32(bits & -bits)]++
  let total = 0
  return Array.from(firstSeen, (count, slice) => ({
    minutes: Math.ceil(((slice + 1) * exposure.minutes) / exposure.slices),
    links: (total += count)
  }))
}

/** The share of its entities that a network has shown, by Chao2 (Chao, 1987). Null with too few slices to tell. */
export function entityCompleteness(network: Network): number | null {
  const { links, exposure } = network
  if (exposure.slices < 2) return null
  const seenIn = new Uint32Array(entityCount(network))
  for (let link = 0; link < linkCount(network); link++) {
    seenIn[links.source[link]] |= links.slices[link]
    seenIn[links.target[link]] |= links.slices[link]
  }
  const times = new Float64Array(exposure.slices + 1)
  for (const bits of seenIn) times[bitCount(bits)]++
  const unseen = ((1 - 1 / exposure.slices) * times[1] * (times[1] - 1)) / (2 * (times[2] + 1))
  return seenIn.length / (seenIn.length + unseen)
}
