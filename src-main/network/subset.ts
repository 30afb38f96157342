import { gather, indicesWhere, placesIn, type NumberArray } from '../compute/arrays.ts'
import { isAlias } from './aliases.ts'
import { linkCount, TRANSFERRED, type LinkColumns, type Network } from './network.ts'

/** Only these links, given in ascending order. Every entity stays, with its number. */
export function withLinks(network: Network, kept: Int32Array): Network {
  const columns = Object.entries<NumberArray>({ ...network.links }).map(([name, column]) => [
    name,
    gather(column, kept)
  ])
  return { ...network, links: Object.fromEntries(columns) as LinkColumns }
}

/** Marks the entities that have a link. */
export function linkedEntities({ entities, links }: Network): Uint8Array {
  const linked = new Uint8Array(entities.name.length)
  for (let link = 0; link < links.source.length; link++) linked[links.source[link]] = linked[links.target[link]] = 1
  return linked
}

/** What a site has shown or accepted itself: the network without its transferred links and their entities. */
export function firstHand(network: Network): Network {
  const { origin } = network.links
  return origin.includes(TRANSFERRED) ? narrowed(network, (link) => origin[link] !== TRANSFERRED) : network
}

/** What a site has shown of its behaviour, which is all that another site can use: first hand, and without aliases. */
export function ownBehaviour(network: Network): Network {
  const own = firstHand(network)
  const aliases = own.relations.map(isAlias)
  return aliases.includes(true) ? narrowed(own, (link) => !aliases[own.links.relation[link]]) : own
}

/** Only the links that pass, and their entities. */
export function narrowed(network: Network, passes: (link: number) => boolean): Network {
  const own = withLinks(network, indicesWhere(linkCount(network), passes))
  const linked = linkedEntities(own)
  const kept = indicesWhere(linked.length, (entity) => linked[entity] === 1)
  const place = placesIn(kept, linked.length)
  return {
    ...own,
    entities: { name: Array.from(kept, (entity) => own.entities.name[entity]), type: gather(own.entities.type, kept) },
    links: { ...own.links, source: gather(place, own.links.source), target: gather(place, own.links.target) }
  }
}
