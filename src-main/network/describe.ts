// From columns to what people read.
import { ORIGINS, type Link, type NetworkSummary } from '#shared/network.ts'
import { endsOf, entityCount, linkCount, type Network } from './network.ts'

const timeOrNull = (time: number): number | null => (Number.isNaN(time) ? null : time)

export function linkAt(network: Network, link: number): Link {
  const { links, notes } = network
  return {
    ...endsOf(network, link),
    count: links.count[link],
    first: timeOrNull(links.first[link]),
    last: timeOrNull(links.last[link]),
    daysSeen: links.days[link],
    origin: ORIGINS[links.origin[link]],
    confidence: links.confidence[link],
    held: links.held[link] === 1,
    from: notes[links.from[link]],
    reason: notes[links.reason[link]]
  }
}

function tally<Label extends string>(labels: readonly Label[], column: Iterable<number>): Record<Label, number> {
  const counts = new Int32Array(labels.length)
  for (const value of column) counts[value]++
  return Object.fromEntries(labels.map((label, i) => [label, counts[i]])) as Record<Label, number>
}

export function summarise(network: Network): NetworkSummary {
  return {
    entities: entityCount(network),
    links: linkCount(network),
    entitiesByType: tally(network.types, network.entities.type),
    linksByRelation: tally(network.relations, network.links.relation),
    linksByOrigin: tally(ORIGINS, network.links.origin),
    period: network.exposure.period,
    daysSeen: network.exposure.days
  }
}
