// Node-link JSON: a link's `source` and `target` are ids in `nodes`.
import { linkAt } from '../network/describe.ts'
import { entityCount, linkCount, typeOf, type Network } from '../network/network.ts'
import { LINK_FIELDS } from './link-fields.ts'

function* list(length: number, itemAt: (index: number) => object): Iterable<string> {
  yield '['
  for (let i = 0; i < length; i++) yield `${i ? ',' : ''}\n${JSON.stringify(itemAt(i))}`
  yield '\n]'
}

export function* nodeLink(network: Network): Iterable<string> {
  const { entities, links } = network
  yield '{"directed":true,"multigraph":true,"graph":{},"nodes":'
  yield* list(entityCount(network), (id) => ({ id, name: entities.name[id], type: typeOf(network, id) }))
  yield ',"links":'
  yield* list(linkCount(network), (i) => {
    const link = linkAt(network, i)
    const fields = Object.fromEntries(LINK_FIELDS.map((field) => [field.name, field.of(link)]))
    return { source: links.source[i], target: links.target[i], ...fields }
  })
  yield '}\n'
}
