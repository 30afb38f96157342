// TINET and the four methods that its paper compares it with (section 4.1).
import { indicesWhere, sum } from '../compute/arrays.ts'
import { dotRows } from '../compute/dense.ts'
import type { Random } from '../compute/random.ts'
import { adjacencyOf, type Adjacency } from '../network/adjacency.ts'
import { entityCount, linkCount } from '../network/network.ts'
import { factoriseTogether } from './collective-factorisation.ts'
import { constraintsOf, fitDependencies, type Constraints } from './dependency-construction.ts'
import { embedEntities } from './entity-estimation.ts'
import { entityCompleteness } from './growth.ts'
import type { Method, MethodOptions } from './method.ts'
import { sharedEntities, sharedPart, unseenLinks, type Pair } from './pair.ts'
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
  const shown = entityCompleteness(target) ?? Math.min(1, entityCount(target) / entityCount(source))
  return shown && sharedEntities(pair).length * (1 / shown - 1)
}

const linksAmong = ({ source }: Pair, taken: Uint8Array): Int32Array =>
  indicesWhere(linkCount(source), (link) => taken[source.links.source[link]] + taken[source.links.target[link]] === 2)

const constraintsAmong = (pair: Pair, taken: Uint8Array, mu?: number): Constraints =>
  constraintsOf(pair, adjacencyOf(pair.source, linksAmong(pair, taken)), sum(taken), mu)

const byConstraints: Construction = (pair, taken, { random, mu }) => {
  const { source, target } = pair.source.links
  const { vectors } = fitDependencies(constraintsAmong(pair, taken, mu), random)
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
  const graphs = constraintsAmong(pair, taken)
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

/** These methods take each source by itself. */
const sourceBySource =
  (choose: (pair: Pair, options: MethodOptions) => Int32Array, reason: string): Method =>
  (pairs, options) => ({
    selections: pairs.map((pair, i) => {
      const links = choose(pair, options)
      options.onProgress((i + 1) / pairs.length)
      // They give no probability for a link, so the agreement of the two sites stands for it.
      const confidence = agreement(pair)
      return { links, confidenceOf: () => confidence, reasonFor: () => reason }
    })
  })

const inTwoHalves = (estimate: Estimation, construct: Construction): Method =>
  sourceBySource((pair, options) => {
    const relevance = estimate(pair, adjacencyOf(pair.source), options.random)
    return construct(pair, takeRelevant(relevance, pair.entityInTarget, entitiesStillToShow(pair)), options)
  }, 'Both ends are relevant to this site, and the link fits what the site has shown.')

export const noTransfer = sourceBySource(() => new Int32Array(), '')
export const directCopy = sourceBySource(unseenLinks, 'Copied from the source as it is.')
export const tinet = inTwoHalves(byEmbedding, byConstraints)
export const walkThenConstraints = inTwoHalves(byRandomWalk, byConstraints)
export const embeddingThenFactorisation = inTwoHalves(byEmbedding, byFactorisation)
