// From a pair as someone typed it to links under a network's stable names, filling in the types and relation left out.
import { DEFAULT_RELATION, DEFAULT_TYPE, type LinkEnds } from '#shared/events.ts'
import type { Problem } from '#shared/errors.ts'
import { stableName, stableWord } from './naming.ts'
import { findEntity, findRelation, type Network } from './network.ts'

/** A pair without a relation is tried with this many. */
const MOST_RELATIONS_TRIED = 4

type Side = 'source' | 'target'

interface End {
  type: string
  name: string
  /** -1 for one that the network lacks. */
  entity: number
}

/** How many links there are of each value, by key. */
type Counts = Map<number, Map<number, number>>

function countsOf(keys: Int32Array, values: Int32Array): Counts {
  const counts: Counts = new Map()
  keys.forEach((key, link) => {
    const ofKey = counts.get(key) ?? counts.set(key, new Map()).get(key)!
    ofKey.set(values[link], (ofKey.get(values[link]) ?? 0) + 1)
  })
  return counts
}

const commonestFirst = (counts?: Map<number, number>): number[] =>
  [...(counts ?? [])].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b).map(([value]) => value)

function remembered<Value>(memory: Map<string, Value>, key: string, make: () => Value): Value {
  return memory.get(key) ?? memory.set(key, make()).get(key)!
}

export class PairResolver {
  readonly #network: Network
  readonly #ends = new Map<string, End[]>()
  readonly #counts = new Map<string, Counts>()
  /** Pairs with an entity or a relation that the network lacks. */
  strangers = 0

  constructor(network: Network) {
    this.#network = network
  }

  /** One link, or the likeliest few for a pair without a relation. `refuse` hears of a name that fits two entities. */
  linksOf(pair: LinkEnds, refuse: (problem: Problem) => never): LinkEnds[] {
    const { relations } = this.#network
    const word = isOnly(relations, DEFAULT_RELATION) ? DEFAULT_RELATION : stableWord(pair.relation)
    const relation = findRelation(this.#network, word)
    const source = this.#end('source', pair.sourceType, pair.source, relation, refuse)
    const target = this.#end('target', pair.targetType, pair.target, relation, refuse)
    if (source.entity < 0 || target.entity < 0 || (word && relation < 0)) this.strangers++
    return (word ? [word] : this.#relationsFor(source, target)).map((relation) => ({
      source: source.name,
      sourceType: source.type,
      relation,
      target: target.name,
      targetType: target.type
    }))
  }

  #end(side: Side, typedType: string, typed: string, relation: number, refuse: (problem: Problem) => never): End {
    const network = this.#network
    const given = isOnly(network.types, DEFAULT_TYPE) || !network.types.length ? DEFAULT_TYPE : stableWord(typedType)
    const readings = remembered(this.#ends, `${given}\0${typed}`, () =>
      (given ? [given] : network.types).map((type) => {
        const name = stableName(type, typed)
        return { type, name, entity: findEntity(network, type, name) }
      })
    )
    if (readings.length === 1) return readings[0]
    const known = readings.filter(({ entity }) => entity >= 0)
    if (known.length === 1) return known[0]
    const usual = this.#usualTypes(side, relation).map((type) => readings[type])
    if (!known.length) return usual[0] ?? readings[0]
    const fitting = known.filter((end) => usual.includes(end))
    if (fitting.length === 1) return fitting[0]
    return refuse({
      cause: `The ${side} names more than one entity of the network, of the types ${known.map(({ type }) => type).join(' and ')}.`,
      remedy: `Give its type in a column ${side}_type.`
    })
  }

  /** The types at this side of the relation, or of any if it is unknown. */
  #usualTypes(side: Side, relation: number): number[] {
    const { links, entities } = this.#network
    const counts = remembered(this.#counts, `${side} types ${relation < 0}`, () =>
      countsOf(
        relation < 0 ? links.relation.map(() => -1) : links.relation,
        links[side].map((entity) => entities.type[entity])
      )
    )
    return commonestFirst(counts.get(relation))
  }

  /** Those that both ends have in these roles, then those that one has; or else the network's commonest. */
  #relationsFor(source: End, target: End): string[] {
    const { links, relations } = this.#network
    const relationsBy = (key: string, keys: () => Int32Array): Counts =>
      remembered(this.#counts, key, () => countsOf(keys(), links.relation))
    const ofSource = relationsBy('source', () => links.source).get(source.entity)
    const ofTarget = relationsBy('target', () => links.target).get(target.entity)
    const weights = new Map<number, number>()
    for (const relation of [...(ofSource?.keys() ?? []), ...(ofTarget?.keys() ?? [])]) {
      const [out, into] = [ofSource?.get(relation) ?? 0, ofTarget?.get(relation) ?? 0]
      weights.set(relation, out && into ? out * into : 1 - 1 / (out + into))
    }
    const tried = commonestFirst(weights.size ? weights : relationsBy('all', () => links.relation.map(() => 0)).get(0))
    return tried.length
      ? tried.slice(0, MOST_RELATIONS_TRIED).map((relation) => relations[relation])
      : [DEFAULT_RELATION]
  }
}

/** A network learned from a table without the column has nothing but its default. */
const isOnly = (words: string[], word: string): boolean => words.length === 1 && words[0] === word
