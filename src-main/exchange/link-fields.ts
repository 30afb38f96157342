// What every export says of a link besides its ends, under the same names.
import type { Link } from '#shared/network.ts'
import { isoTime, type Cell } from './csv.ts'

export interface LinkField {
  name: string
  /** GraphML and GEXF spell these types alike. */
  type: 'string' | 'long' | 'double'
  /** Null where nothing is known. */
  of: (link: Link) => Cell
}

export const LINK_FACTS: LinkField[] = [
  // A link table's counts may be fractions.
  { name: 'count', type: 'double', of: (link) => link.count },
  { name: 'origin', type: 'string', of: (link) => link.origin },
  { name: 'confidence', type: 'double', of: (link) => link.confidence },
  { name: 'held', type: 'long', of: (link) => Number(link.held) },
  { name: 'first', type: 'string', of: (link) => isoTime(link.first) },
  { name: 'last', type: 'string', of: (link) => isoTime(link.last) },
  { name: 'days_seen', type: 'long', of: (link) => link.daysSeen },
  { name: 'from', type: 'string', of: (link) => link.from || null },
  { name: 'reason', type: 'string', of: (link) => link.reason || null }
]

export const LINK_FIELDS: LinkField[] = [
  { name: 'relation', type: 'string', of: (link) => link.relation },
  ...LINK_FACTS
]
