// A first probability for each of the source's links, from how alike the two sites are, the link's rate at the source,
// and whether this site would have shown it by now. It sets how much is transferred; rehearsal then sets what.
import { bitCount } from '../../compute/arrays.ts'
import { clamp, logit, sigmoid } from '../../compute/logistic.ts'
import { findRelation, linkCount } from '../../network/network.ts'
import type { Pair } from '../pair.ts'
import { chancesByNow, linkChances } from '../recurrence.ts'

export const OUTLOOK_DEFAULTS = {
  /** A source that holds this share of the site's routine is of another kind, or of the same; between, it may be. */
  unlikeBelow: 0.45,
  alikeAbove: 0.75,
  /** Each share is drawn towards its neutral value as if by this much evidence. */
  kinshipPrior: 10,
  relationPrior: 3,
  silencePrior: 5,
  /** A site that has shown this share of what was expected of it has been as busy as the source. */
  fullActivity: 0.8,
  /** Even a link that the source has in every minute can have been missed. */
  mostTrust: 0.98
}

export interface Outlook {
  /** For each of the source's links, the chance of a sighting by now, if this site has it. */
  byNow: Float64Array
  /** For each of the source's links that has not been seen, the chance of a sighting in the time asked about. */
  probability: Float64Array
  /** The share of this site's rare links that the source holds: the chance that it holds the next new one. */
  containment: number
  /** The chance that this site has a given link of the source at all. */
  likeness: number
}

/** The rare links tell how much of what is still to come the source holds; the regular ones, whether it is kin. */
function likenessOf({ source, target, linkInTarget }: Pair): {
  containment: number
  likeness: number
  byRelation: number[]
} {
  const { unlikeBelow, alikeAbove, kinshipPrior, relationPrior } = OUTLOOK_DEFAULTS
  const inSource = new Uint8Array(linkCount(target))
  for (const link of linkInTarget) if (link >= 0) inSource[link] = 1
  const rare = target.relations.map(() => ({ all: 0, held: 0 }))
  const regular = { all: kinshipPrior, held: kinshipPrior }
  const total = { all: 1, held: 0 }
  for (let link = 0; link < inSource.length; link++) {
    const times = bitCount(target.links.slices[link]) || 1
    const ofRelation = rare[target.links.relation[link]]
    ofRelation.all += 1 / times
    ofRelation.held += inSource[link] / times
    total.all += 1 / times
    total.held += inSource[link] / times
    regular.all += times * (times - 1)
    regular.held += times * (times - 1) * inSource[link]
  }
  const containment = total.held / total.all
  const kinship = clamp((regular.held / regular.all - unlikeBelow) / (alikeAbove - unlikeBelow), 0.1, 1)
  const likeness = containment * kinship
  const byRelation = source.relations.map((name) => {
    const { all, held } = rare[findRelation(target, name)] ?? { all: 0, held: 0 }
    const share = (held + relationPrior * containment) / (all + relationPrior)
    return likeness && sigmoid(logit(share) - logit(containment) + logit(likeness))
  })
  return { containment, likeness, byRelation }
}

/** `span` is in active minutes from now. */
export function outlookOf(pair: Pair, span: number): Outlook {
  const { silencePrior, fullActivity, mostTrust } = OUTLOOK_DEFAULTS
  const { relation, slices } = pair.source.links
  const { containment, likeness, byRelation } = likenessOf(pair)
  const byNow = chancesByNow(pair.source, pair.target)

  const recaptured = byRelation.map(() => ({ expected: 0, seen: 0 }))
  const total = { expected: 0, seen: 0 }
  const frequent = { expected: 0, seen: 0 }
  for (let link = 0; link < byNow.length; link++) {
    const seen = Number(pair.linkInTarget[link] >= 0)
    const expected = byNow[link] * byRelation[relation[link]]
    const weight = bitCount(slices[link]) ** 2
    recaptured[relation[link]].expected += expected
    recaptured[relation[link]].seen += seen
    total.expected += expected
    total.seen += seen
    frequent.expected += weight * byNow[link]
    frequent.seen += weight * seen
  }
  // A site that has shown far less than the source would have has been quiet, so its silence on a link says little.
  const activity = Math.min(1, total.seen / total.expected) || 0
  const trust = Math.min(mostTrust, (activity / fullActivity) ** 3)
  const missing = frequent.expected && Math.max(0, 1 - frequent.seen / frequent.expected)
  const belongs = recaptured.map(({ expected, seen }, i) => {
    const heard = Math.min(1, (seen + silencePrior) / (activity * expected + silencePrior))
    return Math.min(byRelation[i] * Math.sqrt(heard), 1 - trust * missing)
  })

  const probability = linkChances(pair.source, span, 1).map((soon, link) => {
    const has = belongs[relation[link]]
    const shown = trust * byNow[link]
    return (soon * has * (1 - shown)) / (1 - has * shown)
  })
  return { byNow, probability, containment, likeness }
}
