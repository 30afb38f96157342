// What each host or person does, as traits that do not depend on a site's own names, and how alike two of them are.
import { groupByKey, groupOf, withRoom, type Groups } from '../../compute/arrays.ts'
import { TripleIndex } from '../../compute/triple-index.ts'
import { splitSocket } from '../../network/addresses.ts'
import { Texts } from '../../network/builder.ts'
import { linkCount, typeOf, type Network } from '../../network/network.ts'
import type { Identities } from './identities.ts'

/** A trait tells either a role ("is read over Modbus, by about this many") or a named neighbour ("runs this program"). */
const ROLE = 0
const NEIGHBOUR = 1
const FACETS = 2

/** Common traits lead to this many of their holders, which keeps the search linear. */
const MOST_HOLDERS = 64
const MOST_CANDIDATES = 24
/** About two rare traits on either side. */
const WELL_KNOWN = 5

/** Numbers that the two sites share. */
export class Vocabulary {
  readonly words = new Texts()
  /** Facet, manner and neighbour. */
  readonly traits = new TripleIndex()
  /** Direction and relation, own service, and the other end's service. */
  readonly manners = new TripleIndex()
}

export interface Profiles {
  /** Identity and trait of each entry. */
  entries: TripleIndex
  byIdentity: Groups
  /** The logarithm of the number of links behind each entry: all of them, and those that a young site would show. */
  strength: Float64Array
  expected: Float64Array
  /** Identity, manner and identity, for links between two identities, once from each end. */
  ties: TripleIndex
}

export function profilesOf(
  network: Network,
  { list, ofEntity }: Identities,
  vocabulary: Vocabulary,
  chances?: Float64Array
): Profiles {
  const { words, traits, manners } = vocabulary
  const entries = new TripleIndex()
  const ties = new TripleIndex()
  let strength: Float64Array = new Float64Array(16)
  let expected: Float64Array = new Float64Array(16)
  const { name: names } = network.entities
  const service = Int32Array.from(names, (name, entity) => {
    const type = typeOf(network, entity)
    return words.add(type === 'socket' ? `${type}:${splitSocket(name)?.port}` : type)
  })
  const nameWord = new Int32Array(names.length).fill(-1)
  const relationWord = network.relations.map((relation) => words.add(relation))

  const note = (identity: number, trait: number, link: number): void => {
    const entry = entries.add(identity, trait, 0)
    strength = withRoom(strength, entry)
    expected = withRoom(expected, entry)
    strength[entry]++
    expected[entry] += chances?.[link] ?? 1
  }
  const noteEnd = (link: number, end: number, other: number, direction: number): void => {
    const identity = ofEntity[end]
    if (identity < 0) return
    const manner = manners.add(2 * relationWord[network.links.relation[link]] + direction, service[end], service[other])
    const isTie = ofEntity[other] >= 0
    note(identity, traits.add(ROLE, manner, Number(isTie)), link)
    if (isTie) ties.add(identity, manner, ofEntity[other])
    else {
      if (nameWord[other] < 0) nameWord[other] = words.add(names[other])
      note(identity, traits.add(NEIGHBOUR, manner, nameWord[other]), link)
    }
  }
  for (let link = 0; link < linkCount(network); link++) {
    noteEnd(link, network.links.source[link], network.links.target[link], 0)
    noteEnd(link, network.links.target[link], network.links.source[link], 1)
  }
  return {
    entries,
    byIdentity: groupByKey(entries.a.subarray(0, entries.size), list.length),
    strength: strength.map(Math.log1p),
    expected: expected.map(Math.log1p),
    ties
  }
}

/** Compares the target's identities with the source's. A trait weighs more the fewer hold it. */
export class Likeness {
  readonly #source: Profiles
  readonly #target: Profiles
  readonly #facetOf: Int32Array
  readonly #holders: Groups
  readonly #weight: Float64Array
  readonly #expectedTotals: Float64Array
  readonly #votes: Float64Array

  constructor(source: Profiles, target: Profiles, { traits }: Vocabulary) {
    const identities = source.byIdentity.start.length - 1
    this.#source = source
    this.#target = target
    this.#facetOf = traits.a
    this.#holders = groupByKey(source.entries.b.subarray(0, source.entries.size), traits.size)
    const { start } = this.#holders
    this.#weight = Float64Array.from({ length: traits.size }, (_, trait) =>
      Math.log1p(identities / (1 + start[trait + 1] - start[trait]))
    )
    this.#votes = new Float64Array(identities)
    this.#expectedTotals = new Float64Array(FACETS * identities)
    for (let entry = 0; entry < source.entries.size; entry++) {
      const trait = source.entries.b[entry]
      this.#expectedTotals[FACETS * source.entries.a[entry] + traits.a[trait]] +=
        this.#weight[trait] * source.expected[entry]
    }
  }

  /** The source's identities that share most with `ours`. */
  candidatesFor(ours: number): number[] {
    const votes = this.#votes
    const met: number[] = []
    for (const entry of groupOf(this.#target.byIdentity, ours)) {
      const trait = this.#target.entries.b[entry]
      for (const held of groupOf(this.#holders, trait).subarray(0, MOST_HOLDERS)) {
        const theirs = this.#source.entries.a[held]
        if (!votes[theirs]) met.push(theirs)
        votes[theirs] += this.#weight[trait]
      }
    }
    const best = met.toSorted((a, b) => votes[b] - votes[a] || a - b).slice(0, MOST_CANDIDATES)
    for (const theirs of met) votes[theirs] = 0
    return best
  }

  /**
   * From 0 to 1: for each facet, the harmonic mean of how much of our behaviour theirs explains, and how much of what
   * theirs would have shown by now ours has shown.
   */
  between(ours: number, theirs: number): number {
    const shown = [0, 0]
    const explained = [0, 0]
    const met = [0, 0]
    for (const entry of groupOf(this.#target.byIdentity, ours)) {
      const trait = this.#target.entries.b[entry]
      const facet = this.#facetOf[trait]
      const weight = this.#weight[trait]
      const strength = this.#target.strength[entry]
      shown[facet] += weight * strength
      const held = this.#source.entries.find(theirs, trait, 0)
      if (held < 0) continue
      explained[facet] += weight * Math.min(strength, this.#source.strength[held])
      met[facet] += weight * Math.min(strength, this.#source.expected[held])
    }
    let total = 0
    let facets = 0
    for (let facet = 0; facet < FACETS; facet++) {
      const expected = this.#expectedTotals[FACETS * theirs + facet]
      // A facet of which little is known counts for little.
      const known = shown[facet] + expected
      const weight = known / (known + WELL_KNOWN)
      facets += weight
      if (met[facet]) total += (2 * weight) / (shown[facet] / explained[facet] + expected / met[facet])
    }
    return facets && total / facets
  }
}
