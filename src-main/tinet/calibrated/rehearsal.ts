// Rehearsal: hide part of what this site has shown, predict it from the rest, and learn which evidence was right.
import { bitCount, indicesWhere, placesIn, sum } from '../../compute/arrays.ts'
import { zeroRows } from '../../compute/dense.ts'
import { fitLogistic } from '../../compute/logistic.ts'
import { randomBelow, type Random } from '../../compute/random.ts'
import { linkCount } from '../../network/network.ts'
import { linkedEntities, withLinks } from '../../network/subset.ts'
import { unseenLinks, type Pair } from '../pair.ts'
import { evidenceFor, PRIOR_WEIGHTS, type SourceShape } from './evidence.ts'
import { outlookOf } from './outlook.ts'

export const REHEARSAL_DEFAULTS = {
  folds: 3,
  /** Of a fold's hits, and of its misses. Sampling them apart moves only the intercept, which is not kept. */
  mostExamples: 1000,
  /** Links come in bursts, so a thousand hidden ones are no thousand separate tests. They count as this many at most. */
  mostIndependentHits: 100,
  /** The precision of the prior weights. */
  pull: 20
}

/** The pair as it would be had the target shown only `visible`, and nothing in the `hiddenSlices`. */
function hiding(pair: Pair, visible: Int32Array, hiddenSlices: number): Pair {
  const { links, exposure, ...rest } = withLinks(pair.target, visible)
  const target = {
    ...rest,
    links: { ...links, slices: links.slices.map((bits) => bits & ~hiddenSlices) },
    exposure: {
      ...exposure,
      minutes:
        exposure.minutes *
        (hiddenSlices ? 1 - bitCount(hiddenSlices) / exposure.slices : visible.length / linkCount(pair.target))
    }
  }
  const place = placesIn(visible, linkCount(pair.target))
  const linked = linkedEntities(target)
  return {
    source: pair.source,
    target,
    entityInTarget: pair.entityInTarget.map((entity) => (entity >= 0 && linked[entity] ? entity : -1)),
    linkInTarget: pair.linkInTarget.map((link) => (link < 0 ? -1 : place[link]))
  }
}

/** Stretches of time are hidden in turn, so that a burst is hidden whole. Without times, links are hidden by lot. */
function* foldsOf(pair: Pair, random: Random): Generator<Pair> {
  const { links, exposure } = pair.target
  const inTime = exposure.slices > 1
  const folds = inTime ? Math.min(REHEARSAL_DEFAULTS.folds, exposure.slices) : REHEARSAL_DEFAULTS.folds
  const lots = links.source.map(() => randomBelow(random, folds))
  for (let fold = 0; fold < folds; fold++) {
    let hidden = 0
    for (let slice = 0; inTime && slice < exposure.slices; slice++)
      if (Math.floor((slice * folds) / exposure.slices) === fold) hidden |= 1 << slice
    const isVisible = (link: number): boolean =>
      inTime && links.slices[link] ? (links.slices[link] & ~hidden) !== 0 : lots[link] !== fold
    yield hiding(pair, indicesWhere(lots.length, isVisible), hidden)
  }
}

/** The weight of each kind of evidence for this pair of sites. */
export function rehearse(pair: Pair, shape: SourceShape, random: Random, onFold: () => void): Float64Array {
  const { mostExamples, mostIndependentHits, pull } = REHEARSAL_DEFAULTS
  const prior = Object.values(PRIOR_WEIGHTS)
  const folds = Array.from(foldsOf(pair, random), (fold) => {
    const all = unseenLinks(fold)
    const hits = all.filter((link) => pair.linkInTarget[link] >= 0).length
    const candidates = all.filter(
      (link) => random() * (pair.linkInTarget[link] >= 0 ? hits : all.length - hits) < mostExamples
    )
    const outlook = outlookOf(fold, pair.target.exposure.minutes - fold.target.exposure.minutes)
    const evidence = evidenceFor(fold, outlook, candidates, shape, random)
    onFold()
    return { candidates, evidence }
  })

  // Each fold has an intercept of its own, which takes up how busy its stretch of time happened to be.
  const width = prior.length + folds.length
  const labels = Float64Array.from(
    folds.flatMap(({ candidates }) => Array.from(candidates, (link) => Number(pair.linkInTarget[link] >= 0)))
  )
  const features = zeroRows(labels.length, width)
  let at = 0
  folds.forEach(({ evidence }, fold) => {
    for (let from = 0; from < evidence.values.length; from += prior.length, at += width) {
      features.values.set(evidence.values.subarray(from, from + prior.length), at)
      features.values[at + prior.length + fold] = 1
    }
  })
  return fitLogistic(
    { features, labels, weight: Math.min(1, mostIndependentHits / sum(labels)) },
    Float64Array.of(...prior, ...folds.map(() => 0)),
    Float64Array.of(...prior.map(() => pull), ...folds.map(() => 0.05))
  ).subarray(0, prior.length)
}
