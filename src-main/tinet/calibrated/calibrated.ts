// The default method: a probability for each link of each source, and one cut through all of them.
import { withRoom } from '../../compute/arrays.ts'
import { NetworkBuilder } from '../../network/builder.ts'
import { entityCount, linkCount, typeOf } from '../../network/network.ts'
import { ownGrowth } from '../growth.ts'
import type { Method } from '../method.ts'
import { bestCut } from './cut.ts'
import { forecast } from './forecast.ts'
import { reasonFor } from './reasons.ts'

export const calibrated: Method = (pairs, options) => {
  if (!pairs.length) return { selections: [] }
  const { target } = pairs[0]
  const forecasts = pairs.map((pair, i) =>
    forecast(pair, { ...options, onProgress: (fraction) => options.onProgress((i + fraction) / pairs.length) })
  )

  // Sources may be copies of each other, so a link that several offer is as likely as the best of them makes it.
  const merged = NetworkBuilder.from(target)
  const known = linkCount(target)
  let best: Float64Array = new Float64Array(0)
  forecasts.forEach(({ candidates, probability }, i) => {
    const { source } = pairs[i]
    const entity = Int32Array.from(source.entities.name, (name, number) => merged.entity(typeOf(source, number), name))
    const relation = source.relations.map((name) => merged.relation(name))
    const { links } = source
    candidates.forEach((link, row) => {
      const offered =
        merged.links.add(entity[links.source[link]], relation[links.relation[link]], entity[links.target[link]]) - known
      best = withRoom(best, offered)
      best[offered] = Math.max(best[offered], probability[row])
    })
  })
  const { a, c, size } = merged.links
  const growth = Math.max(...forecasts.map((each) => each.growth))
  const { threshold, gain } = bestCut({
    links: known,
    entities: entityCount(target),
    growth,
    source: a.subarray(known, size),
    target: c.subarray(known, size),
    probability: best.subarray(0, size - known)
  })

  return {
    // An unlike source that gives nothing knows nothing of how this site will grow.
    forecast: { growth: gain || forecasts.some(({ likeness }) => likeness > 0.5) ? growth : ownGrowth(target), gain },
    selections: forecasts.map(({ candidates, probability }, i) => {
      const confidence = new Float64Array(linkCount(pairs[i].source))
      candidates.forEach((link, row) => (confidence[link] = probability[row]))
      return {
        links: candidates.filter((link) => confidence[link] >= threshold),
        confidenceOf: (link) => confidence[link],
        reasonFor: (link) => reasonFor(pairs[i], link)
      }
    })
  }
}
