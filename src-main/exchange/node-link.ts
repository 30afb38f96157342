// Node-link JSON: a link's `source` and `target` are ids in `nodes`.
import { linkAt } from '../network/describe.ts'
import { entityCount, linkCount, typeOf, type Network } from '../network/network.ts'
import type { Cell } from './csv.ts'
import { LINK_FIELDS } from './link-fields.ts'

export function* jsonList(length: number, itemAt: (index: number) => object): Iterable<string> {
  yield '['
  for (let i = 0; i < length; i++) yield `${i ? ',' : ''}\n${JSON.stringify(itemAt(i))}`
  yield '\n]'
}

export const nodeData = (network: Network, entity: number): Record<string, Cell> => ({
  name: network.entities.name[entity],
  type: typeOf(network, entity)
})

export function linkData(network: Network, index: number): Record<string, Cell> {
  const link = linkAt(network, index)
  return Object.fromEntries(LINK_FIELDS.map((field) => [field.name, field.of(link)]))
}

export function* nodeLink(network: Network): Iterable<string> {
  const { source, target } = network.links
  yield '{"directed":true,"multigraph":true,"graph":{},"nodes":'
  yield* jsonList(entityCount(network), (id) => ({ id, ...nodeData(network, id) }))
  yield ',"links":'
  yield* jsonList(linkCount(network), (i) => ({ source: source[i], target: target[i], ...linkData(network, i) }))
  yield '}\n'
}
