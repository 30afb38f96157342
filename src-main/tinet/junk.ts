// Junk in a source: one-offs, and sweeps, in which one actor goes through a great many things, as in a scan or a bulk copy.
import { bitCount, groupByKey, groupOf } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import { adjacencyOf, degreeOf } from '../network/adjacency.ts'
import { DAY } from '../network/buckets.ts'
import { linkCount, typeOf, type Network } from '../network/network.ts'

const LEAST_ADDRESSES = 10
const LEAST_OTHERS = 50
/** A sweep is this many times the actor's usual burst of the kind: a browser meets new servers every day. */
const TIMES_THE_USUAL = 5
/** Where more sightings than this are of links seen only once, the source was not watched for long enough to judge them. */
const MOST_UNSETTLED = 0.1
const LEAST_DAYS = 14
const ADDRESS_TYPES = ['host', 'socket']

function sweepsIn(network: Network): Uint8Array {
  const { links, exposure } = network
  const marked = new Uint8Array(linkCount(network))
  const graph = adjacencyOf(network)
  const bursts = new TripleIndex()
  const burstOf = new Int32Array(marked.length).fill(-1)
  const sizes = new Float64Array(marked.length)
  for (let link = 0; link < marked.length; link++) {
    const end = links.target[link]
    const isAddress = ADDRESS_TYPES.includes(typeOf(network, end))
    // A starting program loads dozens of libraries at once too, but those are in use elsewhere.
    if (links.days[link] !== 1 || !(isAddress || degreeOf(graph, end) === 1)) continue
    burstOf[link] = bursts.add(links.source[link], links.relation[link], Math.floor(links.first[link] / DAY))
    sizes[burstOf[link]] += 1 / (isAddress ? LEAST_ADDRESSES : LEAST_OTHERS)
  }

  const habits = new TripleIndex()
  const habitOf = bursts.a.slice(0, bursts.size).map((actor, burst) => habits.add(actor, bursts.b[burst], 0))
  const byHabit = groupByKey(habitOf, habits.size)
  const isSweep = new Uint8Array(bursts.size)
  for (let habit = 0; habit < habits.size; habit++) {
    const own = groupOf(byHabit, habit).sort((a, b) => sizes[a] - sizes[b])
    // The median over the days, of which most may have had no burst.
    const usual = sizes[own[own.length - 1 - Math.floor(exposure.days / 2)]] ?? 0
    for (const burst of own) isSweep[burst] = Number(sizes[burst] > Math.max(0.999, TIMES_THE_USUAL * usual))
  }
  return marked.map((_, link) => isSweep[burstOf[link]] ?? 0)
}

/** Marks the junk. A network too short to tell a one-off from a routine has none. */
export function junkIn(network: Network): Uint8Array {
  const { links, exposure } = network
  if (exposure.days < 2) return new Uint8Array(linkCount(network))
  const sweeps = sweepsIn(network)
  let [sightings, single] = [0, 0]
  links.slices.forEach((bits, link) => {
    if (sweeps[link]) return
    sightings += bitCount(bits)
    single += Number(bitCount(bits) === 1)
  })
  const isSettled = exposure.days >= LEAST_DAYS && single < MOST_UNSETTLED * sightings
  return isSettled ? sweeps.map((_, link) => Number(links.days[link] === 1)) : sweeps
}
