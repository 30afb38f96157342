// A network as SLiCE numbers it. The entities that it is asked about and lacks come after its own.
import type { LinkEnds } from '#shared/events.ts'
import { gather, indicesWhere } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import { splitSocket } from '../network/addresses.ts'
import { Texts } from '../network/builder.ts'
import { familiesOf } from '../network/families.ts'
import { compareText, findEntity, linkCount, typeOf, type Network } from '../network/network.ts'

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
  kind: Int32Array
  /** Each entity's near family, and its wider one. 0 is none. */
  families: Int32Array[]
  familyCount: number
  kindCount: number
  relationCount: number
  /** Parallel to the network's. */
  links: Pairs
  /** The links that count as normal: all but the held ones. */
  normal: Int32Array
  /** The same, by their ends. */
  index: TripleIndex
  asked: Pairs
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

export const vocabularyOf = (network: Network): Vocabulary => ({
  kinds: commonest(
    network.entities.name.map((name, i) => kindOf(typeOf(network, i), name)),
    MOST_KINDS
  ),
  relations: commonest(
    Array.from(network.links.relation, (relation) => network.relations[relation]),
    MOST_RELATIONS
  )
})

function numbering(words: string[]): (word: string) => number {
  const numbers = new Map(words.map((word, i) => [word, i]))
  return (word) => numbers.get(word) ?? words.length
}

/** `asked` bears stable names. */
export function graphOf(network: Network, vocabulary: Vocabulary, asked: LinkEnds[] = []): Graph {
  const [kindNumber, relationNumber] = [vocabulary.kinds, vocabulary.relations].map(numbering)
  const entities = network.entities.name.map((name, i) => ({ type: typeOf(network, i), name }))
  const numbers = new Map<string, Map<string, number>>()
  const numberOf = (type: string, name: string): number => {
    const ofType = numbers.get(type) ?? numbers.set(type, new Map()).get(type)!
    if (!ofType.has(name)) {
      const entity = findEntity(network, type, name)
      ofType.set(name, entity >= 0 ? entity : entities.push({ type, name }) - 1)
    }
    return ofType.get(name)!
  }
  const pairs = emptyPairs(asked.length)
  asked.forEach((link, i) => {
    pairs.source[i] = numberOf(link.sourceType, link.source)
    pairs.relation[i] = relationNumber(link.relation)
    pairs.target[i] = numberOf(link.targetType, link.target)
  })

  const familyNames = new Texts()
  familyNames.add('')
  const families = [0, 1].map(() => new Int32Array(entities.length))
  entities.forEach(({ type, name }, i) =>
    familiesOf(type, name).forEach((family, level) => (families[level][i] = familyNames.add(family)))
  )

  const { source, target, held } = network.links
  const relation = gather(Int32Array.from(network.relations, relationNumber), network.links.relation)
  const normal = indicesWhere(linkCount(network), (link) => !held[link])
  const index = new TripleIndex()
  for (const link of normal) index.add(source[link], relation[link], target[link])
  return {
    network,
    vocabulary,
    kind: Int32Array.from(entities, ({ type, name }) => kindNumber(kindOf(type, name))),
    kindCount: vocabulary.kinds.length + 1,
    families,
    familyCount: familyNames.list.length,
    relationCount: vocabulary.relations.length + 1,
    links: { source, relation, target },
    normal,
    index,
    asked: pairs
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
