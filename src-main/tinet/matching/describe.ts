// A short phrase for what each host or person does, by which a person can judge a match.
import { counted } from '#shared/format.ts'
import { groupByKey, groupOf } from '../../compute/arrays.ts'
import { splitSocket } from '../../network/addresses.ts'
import { compareText, typeOf, type Network } from '../../network/network.ts'
import type { Identities } from './identities.ts'

const MOST_DEEDS = 3

/** The deeds with the most partners. A lone partner is named, and several are counted. */
function phraseOf(network: Network, links: Int32Array, deedOf: (link: number) => string, partners: Int32Array): string {
  const deeds = Array.from(Map.groupBy(links, deedOf), ([deed, own]) => ({
    deed,
    others: [...new Set(own.map((link) => partners[link]))]
  })).sort((a, b) => b.others.length - a.others.length || compareText(a.deed, b.deed))
  const shown = deeds.slice(0, MOST_DEEDS).map(({ deed, others }) => {
    const type = typeOf(network, others[0])
    const whom =
      others.length > 1
        ? counted(others.length, type, type.replace(/y$/, 'ie').replace(/s$/, 'se') + 's')
        : network.entities.name[others[0]].split(/[\\/]/).at(-1)
    return `${deed.replaceAll('_', ' ')} ${whom}`
  })
  return shown.join(', ') + (deeds.length > MOST_DEEDS ? ` and ${deeds.length - MOST_DEEDS} more` : '')
}

/** In the order of `list`. */
export function describeIdentities(network: Network, { list, ofEntity }: Identities): string[] {
  const { links, relations, entities } = network
  const [made, received] = [links.source, links.target].map((ends) =>
    groupByKey(
      ends.map((entity) => ofEntity[entity] + 1),
      list.length + 1
    )
  )
  const relationOf = (link: number): string => relations[links.relation[link]]
  const receiving = (link: number): string => {
    const socket = typeOf(network, links.target[link]) === 'socket' && splitSocket(entities.name[links.target[link]])
    return `${relationOf(link)}${socket ? ` on port ${socket.port}` : ''} from`
  }
  return list.map((_, identity) => {
    const does = phraseOf(network, groupOf(made, identity + 1), relationOf, links.target)
    const gets = phraseOf(network, groupOf(received, identity + 1), receiving, links.source)
    return [does && `Does: ${does}.`, gets && `Gets: ${gets}.`].filter(Boolean).join(' ')
  })
}
