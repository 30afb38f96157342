// Which of a network's links the walks may see, and which are kept out of all training to measure the model by.
import { hashOf } from '../compute/hash.ts'
import { clamp } from '../compute/logistic.ts'
import { entityCount, typeOf, type Network } from '../network/network.ts'
import type { Graph } from './graph.ts'

/** node2vec cannot be run anew for each link, so this share is kept from the walks. Only these train with vectors. */
const UNWALKED = 0.25
/** How many links measure the model: this many if that is a fair share of all, and at most the last. */
const MEASURING = { links: 60, leastShare: 0.04, mostShare: 0.12, mostLinks: 2000 }

export interface Split {
  /** Marks, by link. */
  walked: Uint8Array
  training: Int32Array
  measuring: Int32Array
}

/** Each link's lot, from 0 to 1. It follows from its names, so vectors from an earlier baseline never saw an unwalked link. */
function lotsOf(network: Network): Float32Array {
  const { source, relation, target } = network.links
  const entities = Int32Array.from({ length: entityCount(network) }, (_, i) =>
    hashOf(`${typeOf(network, i)} ${network.entities.name[i]}`)
  )
  const relations = network.relations.map((relation) => hashOf(relation))
  const mixed = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d)
  return Float32Array.from(
    source,
    (entity, link) =>
      (mixed(mixed(mixed(entities[entity]) ^ relations[relation[link]]) + mixed(mixed(entities[target[link]]))) >>> 8) /
      2 ** 24
  )
}

export function splitOf({ network, normal }: Graph): Split {
  const lots = lotsOf(network)
  const { links, leastShare, mostShare, mostLinks } = MEASURING
  const measuring = Math.min(clamp(links / normal.length, leastShare, mostShare), mostLinks / normal.length)
  return {
    walked: Uint8Array.from(lots, (lot) => Number(lot >= UNWALKED)),
    training: normal.filter((link) => lots[link] >= measuring),
    measuring: normal.filter((link) => lots[link] < measuring)
  }
}
