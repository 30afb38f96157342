// A network as SLiCE numbers it. Each kind of entity has two stand-ins, for the ends of a link that the network lacks.
import type { LinkEnds } from '#shared/events.ts'
import { gather, indicesWhere } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import { splitSocket } from '../network/addresses.ts'
import { compareText, entityCount, findEntity, linkCount, typeOf, type Network } from '../network/network.ts'

/** Rarer ones share the last number, with those never seen. */
const MOST_KINDS = 24
const MOST_RELATIONS = 255

export interface Vocabulary {
  kinds: string[]
  relations: string[]
}

/** Links, real or not. */
export interface Pairs {
  source: Int32Array
  relation: Int32Array
  target: Int32Array
}

export interface Graph {
  network: Network
  vocabulary: Vocabulary
  /** Of each entity and stand-in. */
  kind: Int32Array
  kindCount: number
  relationCount: number
  /** Parallel to the network's. */
  links: Pairs
  /** The links that count as normal: all but the held ones. */
  normal: Int32Array
  /** The same, by their ends. */
  index: TripleIndex
}

/** A socket's kind names its service. */
function kindOf(type: string, name: string): string {
  const port = type === 'socket' && splitSocket(name)?.port
  return port ? `${type}:${port}` : type
}

function commonest(words: Iterable<string>, most: number): string[] {
  const counts = new Map<string, number>()
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)! || compareText(a, b)).slice(0, most)
}

const kindsIn = (network: Network): string[] => network.entities.name.map((name, i) => kindOf(typeOf(network, i), name))

export const vocabularyOf = (network: Network): Vocabulary => ({
  kinds: commonest(kindsIn(network), MOST_KINDS),
  relations: commonest(
    Array.from(network.links.relation, (relation) => network.relations[relation]),
    MOST_RELATIONS
  )
})

function numbering(words: string[]): (word: string) => number {
  const numbers = new Map(words.map((word, i) => [word, i]))
  return (word) => numbers.get(word) ?? words.length
}

export function graphOf(network: Network, vocabulary: Vocabulary): Graph {
  const kindCount = vocabulary.kinds.length + 1
  const standIns = Array.from({ length: 2 * kindCount }, (_, i) => i >> 1)
  const { source, target, held } = network.links
  const relation = gather(Int32Array.from(network.relations, numbering(vocabulary.relations)), network.links.relation)
  const normal = indicesWhere(linkCount(network), (link) => !held[link])
  const index = new TripleIndex()
  for (const link of normal) index.add(source[link], relation[link], target[link])
  return {
    network,
    vocabulary,
    kind: Int32Array.from(kindsIn(network).map(numbering(vocabulary.kinds)).concat(standIns)),
    kindCount,
    relationCount: vocabulary.relations.length + 1,
    links: { source, relation, target },
    normal,
    index
  }
}

export const emptyPairs = (length: number): Pairs => ({
  source: new Int32Array(length),
  relation: new Int32Array(length),
  target: new Int32Array(length)
})

export const pickPairs = ({ source, relation, target }: Pairs, picked: Int32Array): Pairs => ({
  source: gather(source, picked),
  relation: gather(relation, picked),
  target: gather(target, picked)
})

/** From stable names. */
export function pairsOf({ network, vocabulary }: Graph, links: LinkEnds[]): Pairs {
  const [kindNumber, relationNumber] = [vocabulary.kinds, vocabulary.relations].map(numbering)
  const numberOf = (type: string, name: string, standIn: number): number => {
    const entity = findEntity(network, type, name)
    return entity >= 0 ? entity : entityCount(network) + 2 * kindNumber(kindOf(type, name)) + standIn
  }
  const pairs = emptyPairs(links.length)
  links.forEach(({ source, sourceType, relation, target, targetType }, i) => {
    pairs.source[i] = numberOf(sourceType, source, 0)
    pairs.relation[i] = relationNumber(relation)
    pairs.target[i] = numberOf(targetType, target, Number(source !== target || sourceType !== targetType))
  })
  return pairs
}
