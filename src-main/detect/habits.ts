// What the baseline says of each entity's ways. How often something new happens is estimated after Good (Biometrika,
// 1953): by the share of what was seen only once. The unit is the slice, so that a burst counts once.
import type { LinkEnds } from '#shared/events.ts'
import { bitCount, groupByKey, groupOf, indicesWhere, type Groups } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import {
  endsOf,
  entityCount,
  findLink,
  findRelation,
  linkCount,
  TRANSFERRED,
  typeOf,
  type Network
} from '../network/network.ts'

/** How many slices of its own an estimate needs to weigh as much as the broader one behind it. */
const PRIOR_SLICES = 3
/** Stands in where a baseline has no times. */
const PRIOR_NOVELTY = 0.1
/** Peers are judged on samples of this size, so that a hub costs no more than any other entity. */
const SAMPLE = 12

export const isHeld = ({ links }: Network, link: number): boolean => links.held[link] === 1

/** How far a link counts as normal, from 0 to 1. */
export function trustIn(baseline: Network, link: number): number {
  if (isHeld(baseline, link)) return 0
  return baseline.links.origin[link] === TRANSFERRED ? baseline.links.confidence[link] : 1
}

/** The links that are part of the baseline, by each of their ends. */
export function approvedLinks(baseline: Network): { outgoing: Groups; incoming: Groups } {
  const approved = indicesWhere(linkCount(baseline), (link) => !isHeld(baseline, link))
  return {
    outgoing: groupByKey(baseline.links.source, entityCount(baseline), approved),
    incoming: groupByKey(baseline.links.target, entityCount(baseline), approved)
  }
}

/** Slices with any activity, and those of them that brought something never seen in another. */
interface Tally {
  active: number
  novel: number
}

/** A relation as used by all the actors of one type. */
interface Kind extends Tally {
  actors: number
  links: number
  /** Links seen in one slice alone, and those of them whose target nothing else touched. */
  oneOffs: number
  oneOffTargets: number
}

const emptyKind = (): Kind => ({ active: 0, novel: 0, actors: 0, links: 0, oneOffs: 0, oneOffTargets: 0 })

const shrunk = ({ active, novel }: Tally, prior: number): number =>
  (novel + PRIOR_SLICES * prior) / (active + PRIOR_SLICES)

function sampled(items: Int32Array): Int32Array {
  if (items.length <= SAMPLE) return items
  return Int32Array.from({ length: SAMPLE }, (_, i) => items[Math.floor((i * items.length) / SAMPLE)])
}

/** Entities and relations go by the baseline's numbers. A larger number is one that it lacks. */
export class Habits {
  readonly #baseline: Network
  readonly #outgoing: Groups
  readonly #incoming: Groups
  /** Each entity and relation in use, at the acting end (0) and at the receiving end (1). */
  readonly #uses = new TripleIndex()
  readonly #activeSlices: Uint32Array
  readonly #novelSlices: Uint32Array
  readonly #breadth: Float64Array
  readonly #kinds = new Map<string, Kind[]>()
  readonly #arrivals = new Map<string, Tally>()
  readonly #actorsOfType = new Map<string, number>()
  readonly #samples = new Map<number, Int32Array>()
  readonly #siteNovelty: number
  readonly #watched: Uint8Array

  constructor(baseline: Network) {
    this.#baseline = baseline
    const { outgoing, incoming } = approvedLinks(baseline)
    this.#outgoing = outgoing
    this.#incoming = incoming
    const { links } = baseline
    this.#activeSlices = new Uint32Array(2 * outgoing.items.length)
    this.#novelSlices = new Uint32Array(2 * outgoing.items.length)
    this.#breadth = new Float64Array(2 * outgoing.items.length)
    this.#watched = new Uint8Array(entityCount(baseline))
    const slicesOfEntity = new Uint32Array(entityCount(baseline))

    for (const link of outgoing.items) {
      const slices = links.slices[link]
      const trust = trustIn(baseline, link)
      if (links.origin[link] !== TRANSFERRED) this.#watched[links.source[link]] = this.#watched[links.target[link]] = 1
      const use = this.#uses.add(links.source[link], links.relation[link], 0)
      this.#breadth[use] += trust
      this.#breadth[this.#uses.add(links.target[link], links.relation[link], 1)] += trust
      this.#activeSlices[use] |= slices
      slicesOfEntity[links.source[link]] |= slices
      slicesOfEntity[links.target[link]] |= slices
      const kind = this.#kind(typeOf(baseline, links.source[link]), links.relation[link])
      kind.links += trust
      if (bitCount(slices) !== 1) continue
      this.#novelSlices[use] |= slices
      kind.oneOffs++
      if (this.degree(links.target[link]) === 1) kind.oneOffTargets++
    }

    const site: Tally = { active: 0, novel: 0 }
    for (let use = 0; use < this.#uses.size; use++) {
      if (this.#uses.c[use]) continue
      const kind = this.#kind(typeOf(baseline, this.#uses.a[use]), this.#uses.b[use])
      const { active, novel } = this.#tally(use)
      kind.actors++
      for (const tally of [kind, site]) {
        tally.active += active
        tally.novel += novel
      }
    }
    this.#siteNovelty = shrunk(site, PRIOR_NOVELTY)

    slicesOfEntity.forEach((slices, entity) => {
      const type = typeOf(baseline, entity)
      const tally = this.#arrivals.get(type) ?? { active: 0, novel: 0 }
      tally.active += bitCount(slices)
      tally.novel += Number(bitCount(slices) === 1)
      this.#arrivals.set(type, tally)
      if (groupOf(outgoing, entity).length) this.#actorsOfType.set(type, (this.#actorsOfType.get(type) ?? 0) + 1)
    })
  }

  /** Approved links at either end. */
  degree(entity: number): number {
    if (entity >= entityCount(this.#baseline)) return 0
    const [from, to] = [this.#outgoing.start, this.#incoming.start]
    return from[entity + 1] - from[entity] + to[entity + 1] - to[entity]
  }

  knows(entity: number): boolean {
    return this.degree(entity) > 0
  }

  /** The site itself has shown it, or accepted it. */
  hasWatched(entity: number): boolean {
    return this.#watched[entity] === 1
  }

  /** How many entities the actor does this to. A transferred link counts by its confidence. */
  targetsOf(actor: number, relation: number): number {
    return this.#breadth[this.#uses.find(actor, relation, 0)] ?? 0
  }

  programsStartedBy(actor: number): number {
    return this.targetsOf(actor, findRelation(this.#baseline, 'spawn'))
  }

  /** Whether the actor has any link that passes the test. */
  does(actor: number, test: (ends: LinkEnds) => boolean): boolean {
    return this.linksOf(actor).some((link) => test(endsOf(this.#baseline, link)))
  }

  /** The approved links in which the entity acts. */
  linksOf(actor: number): Int32Array {
    return this.knows(actor) ? groupOf(this.#outgoing, actor) : new Int32Array()
  }

  actorsOn(target: number, relation: number): number {
    return this.#breadth[this.#uses.find(target, relation, 1)] ?? 0
  }

  /** How many entities an actor of this type usually does this to: 0 if none ever does. */
  usualTargets(type: string, relation: number): number {
    const { links, actors } = this.#kind(type, relation)
    return actors && links / actors
  }

  /** The chance that an actor of this type uses the relation at all. */
  userShare(type: string, relation: number): number {
    return (this.#kind(type, relation).actors + 1) / ((this.#actorsOfType.get(type) ?? 0) + 1)
  }

  /** The chance that the actor, when it uses the relation, does so on something it has not before. */
  novelty(actor: number, type: string, relation: number): number {
    const ofKind = shrunk(this.#kind(type, relation), this.#siteNovelty)
    const use = this.#uses.find(actor, relation, 0)
    return use < 0 ? ofKind : shrunk(this.#tally(use), ofKind)
  }

  /** The chance that an entity of this type, when one shows, is a newcomer. */
  newcomerShare(type: string): number {
    return shrunk(this.#arrivals.get(type) ?? { active: 0, novel: 0 }, PRIOR_NOVELTY)
  }

  /** The chance that a new link of this kind leads to an entity that is itself new. */
  newTargetShare(type: string, relation: number): number {
    const { oneOffs, oneOffTargets } = this.#kind(type, relation)
    return (oneOffTargets + 1) / (oneOffs + 2)
  }

  /** From 0 to 1: how closely the actor resembles one that does the same to this target. */
  peerSupport(actor: number, relation: number, target: number): number {
    if (!this.knows(actor) || !this.actorsOn(target, relation)) return 0
    const { links } = this.#baseline
    return this.#bestLikeness(actor, target, relation, this.#outgoing, this.#incoming, links.source, (peer, link) =>
      findLink(this.#baseline, peer, links.relation[link], links.target[link])
    )
  }

  /** From 0 to 1: how closely the target resembles one to which the actor already does the same. */
  sisterSupport(actor: number, relation: number, target: number): number {
    if (!this.knows(target) || !this.targetsOf(actor, relation)) return 0
    const { links } = this.#baseline
    return this.#bestLikeness(target, actor, relation, this.#incoming, this.#outgoing, links.target, (sister, link) =>
      findLink(this.#baseline, links.source[link], links.relation[link], sister)
    )
  }

  /** Among the entities joined to `other` by the relation, the largest share of `entity`'s links that one has too. */
  #bestLikeness(
    entity: number,
    other: number,
    relation: number,
    linksOfEntity: Groups,
    linksOfOther: Groups,
    endOf: Int32Array,
    counterpart: (rival: number, link: number) => number
  ): number {
    const own = sampled(groupOf(linksOfEntity, entity))
    let best = 0
    for (const joining of this.#sampleByRelation(linksOfOther, other, relation)) {
      let shared = 0
      for (const link of own) {
        const twin = counterpart(endOf[joining], link)
        if (twin >= 0) shared += trustIn(this.#baseline, twin)
      }
      // One more in the divisor, since a single shared link says little.
      best = Math.max(best, (trustIn(this.#baseline, joining) * shared) / (own.length + 1))
    }
    return best
  }

  #sampleByRelation(side: Groups, entity: number, relation: number): Int32Array {
    const use = this.#uses.find(entity, relation, side === this.#outgoing ? 0 : 1)
    let sample = this.#samples.get(use)
    if (!sample) {
      sample = sampled(groupOf(side, entity).filter((link) => this.#baseline.links.relation[link] === relation))
      this.#samples.set(use, sample)
    }
    return sample
  }

  #tally(use: number): Tally {
    return { active: bitCount(this.#activeSlices[use]), novel: bitCount(this.#novelSlices[use]) }
  }

  #kind(type: string, relation: number): Kind {
    if (!this.#kinds.has(type)) this.#kinds.set(type, [])
    return (this.#kinds.get(type)![relation] ??= emptyKind())
  }
}
