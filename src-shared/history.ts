// A workspace's past: baselines side by side, periods searched and checked again, backups and retention.
import type { LinkEnds, Period } from './events.ts'
import type { Decision, Finding } from './findings.ts'
import { counted, formatCount, formatShare } from './format.ts'
import type { Link } from './network.ts'

export const DIFFERENCES = ['added', 'removed', 'changed'] as const
export type Difference = (typeof DIFFERENCES)[number]

/** As the second baseline has it, unless it was removed. `before` is given for a changed one. */
export interface ComparedLink extends Link {
  before?: Link
}

export interface PastLink extends LinkEnds {
  count: number
  first: number
  last: number
  /** In how many hours it was seen. */
  hours: number
}

export interface RecheckedFinding extends Pick<Finding, 'severity' | 'first' | 'last' | 'summary'> {
  /** The stored finding that holds it, or null. */
  stored: number | null
  decision: Decision | null
}

export interface Recheck {
  events: number
  rows: number
  /** Worst first: those over the threshold. */
  findings: RecheckedFinding[]
  /** How many of them were stored just now. */
  filed: number
}

export interface Replay {
  check: number
  baseline: number
  outcome: 'agrees' | 'differs' | 'not replayed'
  findings: number
  /** What differs, or why it was not replayed. */
  notes: string[]
}

export interface Backup {
  folder: string
  files: number
  bytes: number
  /** Inputs that the workspace should hold, and that are missing or damaged there. */
  lost: string[]
}

export const RETENTION_DAYS = { least: 1, most: 36_500 }

export interface Retention {
  /** Null keeps every input. */
  days: number | null
  dropped: number
  /** Past their time, and still needed. */
  spared: number
}

/** What differs between two versions of a link: empty if nothing that matters does. */
export function changesInWords(before: Link, after: Link): string {
  const facts: [string, (link: Link) => string][] = [
    ['origin', ({ origin }) => origin],
    ['held', ({ held }) => (held ? 'yes' : 'no')],
    ['source', ({ from }) => from || 'none'],
    ['probability', ({ confidence }) => formatShare(confidence)]
  ]
  return facts
    .filter(([, of]) => of(before) !== of(after))
    .map(([fact, of]) => `${fact} from ${of(before)} to ${of(after)}`)
    .join(', ')
}

export const standingInWords = ({ stored, decision }: RecheckedFinding): string =>
  stored === null
    ? 'Not stored'
    : `Finding ${stored}, ${decision ? `decided by ${decision.person}: ${decision.verdict}` : 'undecided'}`

export const recheckInWords = ({ events, rows, findings, filed }: Recheck): string =>
  `${counted(events, 'event')} and ${counted(rows, 'row')} of signals give ${counted(findings.length, 'finding')}: ${formatCount(findings.filter(({ stored }) => stored !== null).length - filed)} stored before, ${formatCount(filed)} stored now.`

export const replayInWords = ({ check, baseline, outcome, findings }: Replay): string =>
  `Check ${check}, against baseline ${baseline}, ${counted(findings, 'finding')}: ${outcome}.`

export const retentionInWords = ({ days, dropped, spared }: Retention): string =>
  `${days === null ? 'Inputs are kept for ever' : `Inputs are kept for ${counted(days, 'day')} after their import`}. ${formatCount(dropped)} dropped so far${spared ? `; ${formatCount(spared)} past their time and still needed` : ''}.`

export const lostInWords = ({ lost }: Backup): string =>
  `Missing or damaged in the workspace, and so in the backup: ${lost.join(', ')}`

/** From the first of these hours, which are in time order, to the end of the last. */
export const hoursSpanned = (hours: { start: number }[]): Period => ({
  from: hours.at(0)?.start ?? 0,
  until: (hours.at(-1)?.start ?? 0) + 3_600_000
})
