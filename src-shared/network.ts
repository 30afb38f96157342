// Networks as people see them: a link or an entity at a time. src-main/network holds them in columns.
import type { LinkEnds, Period } from './events.ts'

export const ORIGINS = ['observed', 'transferred', 'accepted'] as const
export type Origin = (typeof ORIGINS)[number]

export interface Entity {
  type: string
  name: string
}

export interface Link extends LinkEnds {
  /** Events seen at this site: 0 for a transferred link. */
  count: number
  first: number | null
  last: number | null
  daysSeen: number
  origin: Origin
  /** From 0 to 1. */
  confidence: number
  /** A transferred link that needs an approval of its own and has none: its first use is a finding. */
  held: boolean
  /** The name of the source that a transferred link came from, or empty. */
  from: string
  /** Why a transferred or accepted link is here, in plain words, or empty. */
  reason: string
}

/** How a link came into its network, and how far it is trusted. */
export type Standing = Pick<Link, 'origin' | 'confidence' | 'held' | 'from' | 'reason'>

export interface NetworkSummary {
  entities: number
  links: number
  entitiesByType: Record<string, number>
  linksByRelation: Record<string, number>
  linksByOrigin: Record<Origin, number>
  /** What it was learned from, or null for a network without times. */
  period: Period | null
  daysSeen: number
}

/** One entity's or finding's surroundings, small enough to draw. */
export interface Neighbourhood {
  entities: (Entity & { id: string; inFinding: boolean; inBaseline: boolean })[]
  /** `source` and `target` are entity ids. A `broken` link is one of the finding's. */
  links: { source: string; relation: string; target: string; origin: Origin | 'broken' }[]
  /** Entities left out to keep the drawing readable. */
  omitted: number
}
