// Matches as a person judges them.
import type { Match } from './transfer.ts'

/** In force; this site's hosts, people and signals without a counterpart; the source's without one; rejected. */
export const MATCH_GROUPS = ['matched', 'ours', 'theirs', 'rejected'] as const
export type MatchGroup = (typeof MATCH_GROUPS)[number]

/** A side that is missing has an empty name. */
export interface MatchRow extends Pick<Match, 'type' | 'source' | 'target'> {
  verdict: Match['verdict'] | 'unmatched'
  basis: Match['basis'] | null
  confidence: number | null
  /** What each does, in a short phrase. */
  sourceDoes: string
  targetDoes: string
}

export function groupOfMatch({ verdict, target }: MatchRow): MatchGroup {
  if (verdict === 'unmatched') return target ? 'ours' : 'theirs'
  return verdict === 'rejected' ? 'rejected' : 'matched'
}
