// A network in columns. It is plain data, so it crosses to a worker as it is, and is never changed once built.
// Entities are sorted by type and name, and links by source, relation and target, so the order of the input
// leaves no trace and both can be found by bisection.
import type { LinkEnds, Period } from '#shared/events.ts'
import { ORIGINS } from '#shared/network.ts'
import type { SignalModel } from '../signals/model.ts'

export const OBSERVED = ORIGINS.indexOf('observed')
export const TRANSFERRED = ORIGINS.indexOf('transferred')
export const ACCEPTED = ORIGINS.indexOf('accepted')

/** The learning period's active minutes are cut into this many equal slices at most, one bit each. */
export const MOST_SLICES = 32

/** What is known of a link besides its ends. */
export interface LinkFacts {
  count: number
  /** NaN where no time is known. */
  first: number
  last: number
  /** Distinct UTC days. */
  days: number
  /** Distinct minutes. A burst counts once here, which makes it a steadier measure of rate than `count`. */
  minutes: number
  /** A bit for each slice of the learning period in which it was seen. */
  slices: number
  /** A bit for each hour of the day, in UTC, in which it was seen. */
  hours: number
  /** The most events in one hour of the clock. */
  peak: number
  /** An index into ORIGINS. */
  origin: number
  confidence: number
  /** 1 for a transferred link that needs an approval of its own and has none. It is not part of what is normal. */
  held: number
  /** For a transferred link, the site's active minutes by which it should have been seen, or 0 if that is unknown. */
  due: number
  /** Indices into `notes`. */
  from: number
  reason: number
}

export const FACT_COLUMNS = {
  count: Float64Array,
  first: Float64Array,
  last: Float64Array,
  days: Int32Array,
  minutes: Int32Array,
  slices: Uint32Array,
  hours: Int32Array,
  peak: Float64Array,
  origin: Uint8Array,
  confidence: Float64Array,
  held: Uint8Array,
  due: Int32Array,
  from: Int32Array,
  reason: Int32Array
} satisfies Record<keyof LinkFacts, unknown>

export const FACT_NAMES = Object.keys(FACT_COLUMNS) as (keyof LinkFacts)[]

export type FactColumns = { [Fact in keyof LinkFacts]: (typeof FACT_COLUMNS)[Fact]['prototype'] }

export interface LinkColumns extends FactColumns {
  source: Int32Array
  relation: Int32Array
  target: Int32Array
}

/** How long a network was watched. Time in which nothing at all was logged does not count. */
export interface Exposure {
  period: Period | null
  days: number
  minutes: number
  slices: number
  /** The most minutes in a row without an event, short of a month, which would be a wild time. */
  silence: number
}

export const NO_EXPOSURE: Exposure = { period: null, days: 0, minutes: 0, slices: 0, silence: 0 }

export interface Network {
  types: string[]
  relations: string[]
  /** The texts that links refer to. The first is empty. */
  notes: string[]
  entities: { name: string[]; type: Int32Array }
  links: LinkColumns
  exposure: Exposure
  /** The invariants behind its links between signals. A builder does not carry them: see signals/as-network.ts. */
  signals?: SignalModel
}

export const entityCount = (network: Network): number => network.entities.name.length
export const linkCount = (network: Network): number => network.links.source.length
export const typeOf = (network: Network, entity: number): string => network.types[network.entities.type[entity]]

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** The index at which `compare` gives 0, or -1. It gives a negative number below that index. */
function bisect(length: number, compare: (index: number) => number): number {
  let low = 0
  let high = length
  while (low < high) {
    const middle = (low + high) >>> 1
    const order = compare(middle)
    if (order === 0) return middle
    if (order < 0) low = middle + 1
    else high = middle
  }
  return -1
}

/** By stable name. Each `find` gives -1 for what the network lacks. */
export const findEntity = (network: Network, type: string, name: string): number =>
  bisect(
    entityCount(network),
    (i) => compareText(typeOf(network, i), type) || compareText(network.entities.name[i], name)
  )

export const findRelation = ({ relations }: Network, relation: string): number =>
  bisect(relations.length, (i) => compareText(relations[i], relation))

export const findLink = ({ links }: Network, source: number, relation: number, target: number): number =>
  bisect(
    links.source.length,
    (i) => links.source[i] - source || links.relation[i] - relation || links.target[i] - target
  )

export const findLinkByEnds = (network: Network, ends: LinkEnds): number =>
  findLink(
    network,
    findEntity(network, ends.sourceType, ends.source),
    findRelation(network, ends.relation),
    findEntity(network, ends.targetType, ends.target)
  )

export function endsOf(network: Network, link: number): LinkEnds {
  const source = network.links.source[link]
  const target = network.links.target[link]
  return {
    source: network.entities.name[source],
    sourceType: typeOf(network, source),
    relation: network.relations[network.links.relation[link]],
    target: network.entities.name[target],
    targetType: typeOf(network, target)
  }
}
