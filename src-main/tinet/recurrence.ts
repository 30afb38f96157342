// How likely something is to show within a given time, going by when it showed in a network's learning period.
import { bitCount } from '../compute/arrays.ts'
import type { Exposure, Network } from '../network/network.ts'

const RARE = 2

/** Also sets the slice after each that is set. The last is followed by the first, so that the ends count alike. */
const widened = (bits: number, slices: number): number =>
  (bits | (bits << 1) | (bits >>> (slices - 1))) & (-1 >>> (32 - slices))

/** The share of all runs of `width` slices that hold one of `bits`. */
function shareOfRuns(bits: number, width: number, slices: number): number {
  let reached = bits
  for (let step = 1; step < width; step++) reached = widened(reached, slices)
  return bitCount(reached) / slices
}

/**
 * The chance of a sighting in `span` active minutes. It is read off the period itself, so that a weekly routine and
 * seven bursts in one afternoon are told apart. `minutes` is how many of the period's minutes held a sighting.
 */
export function chanceWithin(span: number, bits: number, minutes: number, exposure: Exposure): number {
  const { slices } = exposure
  const width = (span * slices) / exposure.minutes
  const held = bitCount(bits)
  // What happened only once or twice is not bound to happen again, however long one waits.
  const byChance = held > RARE || slices <= RARE ? 1 : 1 - Math.exp((-held * Math.max(1, width)) / slices)
  if (width >= slices) return byChance
  if (width >= 1) {
    const shorter = shareOfRuns(bits, Math.floor(width), slices)
    const longer = shareOfRuns(bits, Math.floor(width) + 1, slices)
    return Math.min(byChance, shorter + (width % 1) * (longer - shorter))
  }
  return held && (held / slices) * (1 - (1 - width) ** Math.max(1, minutes / held))
}

/** That chance for each link. A network without times can say nothing, so all get `otherwise`. */
export function linkChances({ links, exposure }: Network, span: number, otherwise: number): Float64Array {
  const chances = new Float64Array(links.slices.length).fill(otherwise)
  if (!span || !exposure.slices) return chances
  for (let link = 0; link < chances.length; link++)
    if (links.slices[link]) chances[link] = chanceWithin(span, links.slices[link], links.minutes[link], exposure)
  return chances
}

/** For each of the source's links, the chance that the target would have shown it by now, if it has it. */
export const chancesByNow = (source: Network, target: Network): Float64Array =>
  linkChances(source, target.exposure.minutes, Math.min(1, target.links.source.length / source.links.source.length))

/**
 * The active minutes after which a site that has this link should have shown it: twice the longest time that the
 * source went without it, and two days' worth at least. 0 where the source has no times.
 */
export function dueAfter({ links, exposure }: Network, link: number): number {
  const bits = links.slices[link]
  if (!bits) return 0
  const { slices, minutes, days } = exposure
  let width = 1
  for (let reached = bits; bitCount(reached) < slices && width < slices; width++) reached = widened(reached, slices)
  return Math.ceil(2 * minutes * Math.max(width / slices, 1 / days))
}
