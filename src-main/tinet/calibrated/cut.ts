// How much to transfer: the likeliest links, down to where the expected F1 against the mature network peaks.
import { range, sum } from '../../compute/arrays.ts'

export const CUT_DEFAULTS = {
  /** However young the site, a link less likely than this is no part of what is normal. */
  leastProbability: 0.25,
  /** A transfer that is expected to gain less F1 than this is not worth its risk. */
  leastGain: 0.005,
  /** Entities grow more slowly than links, by about this factor. */
  entityPace: 0.7
}

export interface Offer {
  /** What this site has shown. Its entities have the lowest numbers. */
  links: number
  entities: number
  /** The links that it will add until it is mature. */
  growth: number
  /** The links on offer. */
  source: Int32Array
  target: Int32Array
  probability: Float64Array
}

export interface Cut {
  /** Links less likely than this stay behind. */
  threshold: number
  /** The expected gain in F1: the mean of entity F1 and link F1, as in the paper. */
  gain: number
}

export function bestCut({ links, entities, growth, source, target, probability }: Offer): Cut {
  const { leastProbability, leastGain, entityPace } = CUT_DEFAULTS
  let best: Cut = { threshold: Infinity, gain: 0 }
  if (!links) return best

  // A new entity's links stand or fall together, so it is as likely as its likeliest link.
  const order = range(probability.length).sort((a, b) => probability[b] - probability[a])
  const taken = new Set<number>()
  const newEntities = Uint8Array.from(order, (link) => {
    const before = taken.size
    if (source[link] >= entities) taken.add(source[link])
    if (target[link] >= entities) taken.add(target[link])
    return taken.size - before
  })
  const matureLinks = links + Math.max(growth, sum(probability))
  const matureEntities =
    entities +
    Math.max(
      (entityPace * growth * entities) / links,
      sum(Float64Array.from(order, (link, i) => probability[link] * newEntities[i]))
    )

  const held = { links, entities }
  const right = { links, entities }
  const expectedF1 = (): number =>
    right.links / (held.links + matureLinks) + right.entities / (held.entities + matureEntities)
  const without = expectedF1()
  for (let i = 0; i < order.length && probability[order[i]] >= leastProbability; i++) {
    const chance = probability[order[i]]
    held.links++
    right.links += chance
    held.entities += newEntities[i]
    right.entities += chance * newEntities[i]
    const gain = expectedF1() - without
    const endsATie = probability[order[i + 1]] !== chance
    if (endsATie && gain > Math.max(best.gain, leastGain)) best = { threshold: chance, gain }
  }
  return best
}
