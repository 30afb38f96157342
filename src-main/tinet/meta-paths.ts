// Meta-paths (Sun et al., 2011) chosen from a network's own types, for TINET section 3.1.1.
import { indicesWhere } from '../compute/arrays.ts'
import { adjacencyOf, type Adjacency } from '../network/adjacency.ts'
import { compareText, entityCount, linkCount, type Network } from '../network/network.ts'

/** Types beyond the most linked few add cost and tell little. */
const MOST_TYPES = 12

export interface MetaPath {
  /** Two or three type names, such as process, file, process. */
  types: string[]
  /** The links that lie on a whole instance of the path. */
  graph: Adjacency
}

interface Candidate {
  types: number[]
  /** Links on its instances. */
  coverage: number
}

/** The path's inner links, as seen from the entity in the middle. */
function legs(counts: Int32Array, at: number, first: number, last: number): number {
  const before = counts[at + first]
  const after = counts[at + last]
  if (first === last) return before > 1 ? before : 0
  return before && after ? before + after : 0
}

/** The paths of two and of three types that cover most links, in equal numbers where there are enough of each. */
export function chooseMetaPaths(network: Network, whole: Adjacency, most: number): MetaPath[] {
  const size = entityCount(network)
  const load = new Float64Array(network.types.length)
  for (const entity of whole.items) load[network.entities.type[entity]]++
  const used = Array.from(load.keys())
    .sort((a, b) => load[b] - load[a] || a - b)
    .slice(0, MOST_TYPES)
  const width = used.length
  const kind = network.entities.type.map((type) => used.indexOf(type))

  const neighboursByKind = new Int32Array(size * width)
  const pairs = new Float64Array(width ** 2)
  const triples = new Float64Array(width ** 3)
  for (let entity = 0; entity < size; entity++) {
    const middle = kind[entity]
    if (middle < 0) continue
    const at = entity * width
    for (let i = whole.start[entity]; i < whole.start[entity + 1]; i++) {
      const other = kind[whole.items[i]]
      if (other >= 0) neighboursByKind[at + other]++
    }
    for (let first = 0; first < width; first++) {
      if (!neighboursByKind[at + first]) continue
      if (first <= middle) pairs[first * width + middle] += neighboursByKind[at + first] / (first === middle ? 2 : 1)
      for (let last = first; last < width; last++)
        triples[(first * width + middle) * width + last] += legs(neighboursByKind, at, first, last)
    }
  }

  const ranked = (coverages: Float64Array, length: number): Candidate[] =>
    Array.from(coverages, (coverage, code) => ({
      types: Array.from({ length }, (_, place) => Math.floor(code / width ** (length - 1 - place)) % width),
      coverage
    }))
      .filter(({ coverage }) => coverage > 0)
      .sort((a, b) => b.coverage - a.coverage)
  const short = ranked(pairs, 2)
  const long = ranked(triples, 3)
  const shortCount = Math.min(short.length, Math.max(Math.ceil(most / 2), most - long.length))

  const onPath = (types: number[], end: number, centre: number): boolean => {
    const first = types[0]
    if (kind[centre] !== types[1]) return false
    if (types.length === 2) return kind[end] === first
    const last = types[2]
    return (kind[end] === first || kind[end] === last) && legs(neighboursByKind, centre * width, first, last) > 0
  }
  const { source, target } = network.links
  return [...short.slice(0, shortCount), ...long.slice(0, most - shortCount)]
    .map(({ types }) => ({
      types: types.map((type) => network.types[used[type]]),
      graph: adjacencyOf(
        network,
        indicesWhere(
          linkCount(network),
          (i) => onPath(types, source[i], target[i]) || onPath(types, target[i], source[i])
        )
      )
    }))
    .sort((a, b) => compareText(a.types.join(), b.types.join()))
}
