// Cytoscape JSON, which Desktop and cytoscape.js both open. Nodes and edges share one set of ids.
import { entityCount, linkCount, type Network } from '../network/network.ts'
import { jsonList, linkData, nodeData } from './node-link.ts'

export function* cytoscape(network: Network): Iterable<string> {
  const { source, target } = network.links
  yield '{"format_version":"1.0","generated_by":"Plumbline","data":{"name":"Plumbline network"},"elements":{"nodes":'
  yield* jsonList(entityCount(network), (i) => ({ data: { id: `n${i}`, ...nodeData(network, i) } }))
  yield ',"edges":'
  yield* jsonList(linkCount(network), (i) => {
    // Desktop takes a column's type from its values, and null has none.
    const known = Object.entries(linkData(network, i)).filter(([, value]) => value !== null)
    const data = Object.fromEntries(known)
    return {
      data: { id: `e${i}`, source: `n${source[i]}`, target: `n${target[i]}`, interaction: data.relation, ...data }
    }
  })
  yield '}}\n'
}
