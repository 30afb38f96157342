// A group of broken links as the finding that an operator sees.
import type { EvidenceRecord, Finding } from '#shared/findings.ts'
import { compareEvents } from './breaks.ts'
import { entitiesOf, reasonFor, summaryOf } from './explaining.ts'
import { findingScore, severityOf, worstFirst, type ScoredBreak, type Step } from './scoring.ts'
import type { Namer } from './wording.ts'

export const MOST_LINKS = 200
export const MOST_RECORDS = 200

/** Each step's worst link is among them, so that a flood of one kind crowds out no other. */
function listedBreaks(steps: Step[], group: ScoredBreak[]): ScoredBreak[] {
  const preferred = new Set([...steps.map(({ worst }) => worst), ...group.toSorted(worstFirst).slice(0, MOST_LINKS)])
  return [...preferred].slice(0, MOST_LINKS).sort(worstFirst)
}

/** Every listed link's first record, then their second ones, and so on. */
function listedRecords(listed: ScoredBreak[]): EvidenceRecord[] {
  return listed
    .flatMap(({ records }) => records.map((record, turn) => ({ record, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_RECORDS)
    .map(({ record }) => record)
    .sort(compareEvents)
}

export function findingOf(id: number, group: ScoredBreak[], steps: Step[], nameOf: Namer): Finding {
  const listed = listedBreaks(steps, group)
  const score = findingScore(steps)
  const dated = group.every(({ undated }) => undated) ? group : group.filter(({ undated }) => !undated)
  return {
    id,
    kind: group.some(({ newActor, newTarget }) => newActor || newTarget) ? 'new-entity' : 'new-link',
    severity: severityOf(score),
    score,
    first: dated.reduce((time, { first }) => Math.min(time, first), Infinity),
    last: dated.reduce((time, { last }) => Math.max(time, last), -Infinity),
    summary: summaryOf(steps, nameOf),
    entities: entitiesOf(steps, listed),
    evidence: {
      links: listed.map((broken) => {
        const { ends, count, first, last } = broken
        return { ...ends, count, first, last, score: broken.score, reason: reasonFor(broken, nameOf) }
      }),
      linkCount: group.length,
      records: listedRecords(listed),
      recordCount: group.reduce((sum, { count }) => sum + count, 0)
    }
  }
}
