// Two sightings of one finding as one.
import { endsOnly } from '#shared/events.ts'
import type { BrokenLink, EvidenceRecord, Finding } from '#shared/findings.ts'
import { sum } from '../../compute/arrays.ts'
import { MOST_LINKS, MOST_RECORDS } from '../../detect/finding.ts'
import { compareEvents } from '../../detect/spells.ts'

const spanOf = (parts: { first: number; last: number }[]): { first: number; last: number } => ({
  first: Math.min(...parts.map(({ first }) => first)),
  last: Math.max(...parts.map(({ last }) => last))
})

const foldLinks = (links: BrokenLink[]): BrokenLink[] =>
  Array.from(
    Map.groupBy(
      links.toSorted((a, b) => b.score - a.score),
      (link) => JSON.stringify(endsOnly(link))
    ).values(),
    (same) => ({ ...same[0], ...spanOf(same), count: sum(same.map(({ count }) => count)) })
  )

/** Each side keeps half of the room at least. */
function foldRecords(graver: EvidenceRecord[], other: EvidenceRecord[]): EvidenceRecord[] {
  const kept = graver.slice(0, Math.max(MOST_RECORDS / 2, MOST_RECORDS - other.length))
  return [...kept, ...other].slice(0, MOST_RECORDS).sort(compareEvents)
}

/** The graver one tells the story. Of two gaps, that is the later, since the earlier has been seen. */
export function fold(earlier: Finding, later: Finding): Finding {
  const [graver, other] = later.score > earlier.score || later.kind === 'gap' ? [later, earlier] : [earlier, later]
  const [a, b] = [graver.evidence, other.evidence]
  const links = foldLinks([...a.links, ...b.links])
  const techniques = new Map([...graver.techniques, ...other.techniques].map((one) => [one.id, one]))
  return {
    ...graver,
    ...spanOf([graver, other]),
    queued: graver.queued || other.queued,
    occasions: graver.occasions + other.occasions,
    entities: [...new Set([...graver.entities, ...other.entities])].slice(
      0,
      Math.max(MOST_LINKS, graver.entities.length)
    ),
    patterns: [...new Set([...graver.patterns, ...other.patterns])],
    techniques: [...techniques.values()],
    evidence: {
      ...a,
      story: graver.kind === 'gap' ? [...b.story, ...a.story].slice(-MOST_LINKS) : a.story,
      links: links.slice(0, MOST_LINKS),
      linkCount: Math.max(links.length, a.linkCount, b.linkCount),
      records: foldRecords(a.records, b.records),
      recordCount: a.recordCount + b.recordCount
    }
  }
}
