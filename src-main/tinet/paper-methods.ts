// TINET and the four methods that its paper compares it with (section 4.1).
import { gather, indicesWhere, sum } from '../compute/arrays.ts'
import { dotRows } from '../compute/dense.ts'
import type { Random } from '../compute/random.ts'
import { adjacencyFrom, adjacencyOf, type Adjacency } from '../network/adjacency.ts'
import { entityCount, linkCount } from '../network/network.ts'
import { factoriseTogether } from './collective-factorisation.ts'
import { completeness, entitySlices } from './completeness.ts'
import { fitDependencies, muOf, type Constraints } from './dependency-construction.ts'
import { embedEntities } from './entity-estimation.ts'
import type { Method, MethodOptions, Selection } from './method.ts'
import { entityInSource, linkDifference, sharedEntities, sharedPart, unseenLinks, type Pair } from './pair.ts'
import { embeddingRelevance, SIGNIFICANT, takeRelevant, walkRelevance } from './relevance.ts'

type Estimation = (pair: Pair, graph: Adjacency, random: Random) => Float64Array
type Construction = (pair: Pair, taken: Uint8Array, options: MethodOptions) => Int32Array

const byEmbedding: Estimation = (pair, graph, random) =>
  embeddingRelevance(embedEntities(pair.source, graph, random).vectors, graph, sharedEntities(pair), random)

const byRandomWalk: Estimation = (pair, graph) => walkRelevance(graph, sharedEntities(pair))

/** Capture and recapture: the target has shown only part of what it shares with the source. */
function entitiesStillToShow(pair: Pair): number {
  const { source, target } = pair
  // Without times, the mature target is taken to be as large as the source.
  const shown =
    completeness(entitySlices(target), target.exposure.slices) ?? Math.min(1, entityCount(target) / entityCount(source))
  return shown && sharedEntities(pair).length * (1 / shown - 1)
}

const linksAmong = ({ source }: Pair, taken: Uint8Array): Int32Array =>
  indicesWhere(linkCount(source), (link) => taken[source.links.source[link]] + taken[source.links.target[link]] === 2)

/** The two constraints over the `taken` entities of the source. */
export function constraintsOf(pair: Pair, taken: Uint8Array, mu?: number): Constraints {
  const inSource = entityInSource(pair)
  const from = gather(inSource, pair.target.links.source)
  const to = gather(inSource, pair.target.links.target)
  const part = sharedPart(pair)
  const source = adjacencyOf(pair.source, linksAmong(pair, taken))
  return {
    source,
    target: adjacencyFrom(
      taken.length,
      from,
      to,
      indicesWhere(from.length, (link) => from[link] >= 0 && to[link] >= 0)
    ),
    seen: Uint8Array.from(pair.entityInTarget, (there) => Number(there >= 0)),
    mu: mu ?? muOf(entityCount(pair.target), sum(taken) - part.entities),
    distance: Math.sqrt(linkDifference(part) * source.items.length)
  }
}

const byConstraints: Construction = (pair, taken, { random, mu }) => {
  const { source, target } = pair.source.links
  const { vectors } = fitDependencies(constraintsOf(pair, taken, mu), random)
  const fit = Float64Array.from(source, (from, link) => dotRows(vectors, from, vectors, target[link]))
  const links = linksAmong(pair, taken)
  // Consistency sets the number: the result holds the same share of the source's links as the shared part does.
  const wanted = Math.round(agreement(pair) * links.length) - sharedPart(pair).commonLinks
  return links
    .filter((link) => pair.linkInTarget[link] < 0)
    .sort((a, b) => fit[b] - fit[a] || a - b)
    .subarray(0, Math.max(0, wanted))
}

const byFactorisation: Construction = (pair, taken, { random }) => {
  const { source, target } = pair.source.links
  const graphs = constraintsOf(pair, taken)
  const scoreOf = factoriseTogether(graphs.source, graphs.target, random)
  return linksAmong(pair, taken).filter(
    (link) => pair.linkInTarget[link] < 0 && scoreOf(source[link], target[link]) > SIGNIFICANT
  )
}

/** Of the source's links between entities that both sites have, the share that the target has too. */
function agreement(pair: Pair): number {
  const { commonLinks, sourceLinks } = sharedPart(pair)
  return sourceLinks && commonLinks / sourceLinks
}

/** These methods give no probability for a link, so the agreement of the two sites stands for it. */
function selection(pair: Pair, links: Int32Array, reason: string): Selection {
  const confidence = agreement(pair)
  return { links, confidenceOf: () => confidence, reasonFor: () => reason }
}

const inTwoHalves =
  (estimate: Estimation, construct: Construction): Method =>
  (pairs, options) =>
    pairs.map((pair, i) => {
      const relevance = estimate(pair, adjacencyOf(pair.source), options.random)
      options.onProgress((i + 0.5) / pairs.length)
      const links = construct(pair, takeRelevant(relevance, pair.entityInTarget, entitiesStillToShow(pair)), options)
      options.onProgress((i + 1) / pairs.length)
      return selection(pair, links, 'Both ends are relevant to this site, and the link fits what the site has shown.')
    })

export const noTransfer: Method = (pairs) => pairs.map((pair) => selection(pair, new Int32Array(), ''))
export const directCopy: Method = (pairs) =>
  pairs.map((pair) => selection(pair, unseenLinks(pair), 'Copied from the source as it is.'))
export const tinet = inTwoHalves(byEmbedding, byConstraints)
export const walkThenConstraints = inTwoHalves(byRandomWalk, byConstraints)
export const embeddingThenFactorisation = inTwoHalves(byEmbedding, byFactorisation)
