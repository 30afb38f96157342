// Node-link JSON (NetworkX, D3, graphology) and Cytoscape JSON (Desktop and cytoscape.js).
import { formatCount } from '#shared/format.ts'
import type { Input } from '../input.ts'
import type { JsonObject } from '../json-kinds.ts'
import type { Reader } from '../reader.ts'
import { headText, textsOf } from '../text.ts'
import { Graph, HALF_A_NETWORK, type Attributes } from './graph.ts'

const MOST_CHARACTERS = 400_000_000
const GRAPH_KEY = /^"(?:nodes|links|edges|elements|multigraph|target_cytoscapejs_version)"\s*:/
const ELEMENT_LIST = /^\s*\[\s*\{\s*(?:"group"\s*:\s*"(?:nodes|edges)"|"data"\s*:\s*\{[^{}]*"(?:id|source)"\s*:)/
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*(?:"(?:\s*:)?|\\?$)|[[\]{}]/g
/** Python writes these, though JSON has no such numbers. */
const STRING_OR_NON_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

/** NetworkX writes a tuple as a list. */
function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map((part) => (typeof part === 'object' ? '' : String(part))).join(', ')
  if (typeof value === 'string') return value
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined
}

/** One object, unlike JSON lines, with a graph's key at its top. */
function isJsonGraph(head: Buffer): boolean {
  const text = headText(head)
  if (!/^\s*\{/.test(text)) return ELEMENT_LIST.test(text)
  let [depth, objects, hasKey] = [0, 0, false]
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '{' || token === '[') objects += Number(depth++ === 0)
    else if (token === '}' || token === ']') depth--
    else hasKey ||= depth === 1 && GRAPH_KEY.test(token)
    if (objects > 1) return false
  }
  return hasKey
}

async function documentOf(input: Input): Promise<unknown> {
  let text = ''
  for await (const piece of textsOf(input, true)) {
    text += piece
    if (text.length > MOST_CHARACTERS) {
      throw input.refusal({
        cause: `The network is longer than the limit of ${formatCount(MOST_CHARACTERS)} characters for JSON.`,
        remedy: 'Export it as GraphML or as a link table.'
      })
    }
  }
  try {
    const isStrict = !/[:,[]\s*(?:NaN|-?Infinity)/.test(text)
    return JSON.parse(isStrict ? text : text.replace(STRING_OR_NON_NUMBER, (_, string?: string) => string ?? 'null'))
  } catch {
    throw input.refusal(HALF_A_NETWORK)
  }
}

/** An element's own fields, with those that it keeps under `data` or `attributes`. */
function fieldsOf(element: unknown): JsonObject {
  if (Array.isArray(element)) return { source: element[0], target: element[1] }
  if (!isObject(element)) return { id: element }
  const inner = element.data ?? element.attributes
  return isObject(inner) ? { ...element, ...inner } : element
}

const endsOf = ({ source, target, from, to }: JsonObject): unknown[] =>
  [source ?? from, target ?? to].map((end) => (isObject(end) ? end.id : end))

function partsOf(content: unknown): { nodes: JsonObject[]; edges: JsonObject[] } {
  if (isObject(content))
    return { nodes: listOf(content.nodes).map(fieldsOf), edges: listOf(content.links ?? content.edges).map(fieldsOf) }
  const elements = listOf(content).map(fieldsOf)
  const isEdge = ({ group, source, target }: JsonObject): boolean =>
    group === 'edges' || (group !== 'nodes' && source !== undefined && target !== undefined)
  return { nodes: elements.filter((element) => !isEdge(element)), edges: elements.filter(isEdge) }
}

function fill(graph: Graph, content: unknown, isDirected: boolean): void {
  const attributesOf = (fields: JsonObject): Attributes => {
    const attributes = {}
    for (const name in fields) graph.set(attributes, name, textOf(fields[name]))
    return attributes
  }
  const { nodes, edges } = partsOf(content)
  const hasNumberedEnds = edges.every((edge) => endsOf(edge).every((end) => typeof end === 'number'))
  const ids = nodes.map(
    (node, index) => textOf(node.id ?? node.key ?? (hasNumberedEnds ? index : node.name)) ?? String(index)
  )
  for (const [index, node] of nodes.entries()) graph.addNode(ids[index], attributesOf(node))
  // D3 and early NetworkX give an end as its place in the list of nodes.
  const known = new Set(ids)
  const isByPlace =
    hasNumberedEnds &&
    nodes.length > 0 &&
    edges.some((edge) => endsOf(edge).every((end) => !known.has(String(end)))) &&
    edges.every((edge) => endsOf(edge).every((end) => Number(end) in ids))
  for (const edge of edges) {
    const [source, target] = endsOf(edge).map((end) => (isByPlace ? ids[Number(end)] : (textOf(end) ?? '')))
    graph.addEdge({
      source,
      target,
      isDirected: isDirected && edge.undirected !== true,
      attributes: attributesOf(edge)
    })
  }
}

export const jsonGraphReader: Reader = {
  recognises: isJsonGraph,

  async read(job) {
    const document = await documentOf(job.input)
    const { elements, directed, options } = isObject(document) ? document : ({ elements: document } as JsonObject)
    const graph = new Graph(job)
    fill(graph, elements ?? document, directed !== false && !(isObject(options) && options.type === 'undirected'))
    graph.deliver()
    return { format: elements ? 'cytoscape' : 'node-link', kind: 'network' }
  }
}
