import type { LinkEnds, PlantEvent } from './events.ts'

export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const
export type Severity = (typeof SEVERITIES)[number]

/** What a score is made of, with each one's name for an operator. */
export const EVIDENCE = {
  novelty: 'New for this kind of entity',
  baseline: 'The baseline is unsure of it',
  context: 'Unexpected in its context',
  rate: 'Far more often than usual',
  time: 'At an unusual time of day',
  absence: 'Regular activity is missing',
  pattern: 'Has the shape of an attack',
  knowledge: 'Known to be dangerous'
}
export type EvidenceKind = keyof typeof EVIDENCE

export const PATTERNS = {
  scan: 'Scan',
  'brute-force': 'Brute force',
  flood: 'Flood',
  beaconing: 'Beaconing',
  'lateral-movement': 'Lateral movement',
  exfiltration: 'Exfiltration',
  'first-write': 'A write from a host that only read'
}
export type Pattern = keyof typeof PATTERNS

/** Of MITRE ATT&CK. */
export interface Technique {
  id: string
  name: string
}

/** How a link breaks the baseline: it is not there, is held, is only thought likely, is never routine, or departs from its own past. */
export type Breach = 'new' | 'held' | 'doubtful' | 'grave' | 'rate' | 'time' | 'vanished'

/** Under its stable names. */
export interface BrokenLink extends LinkEnds {
  breach: Breach
  count: number
  first: number
  last: number
  score: number
  /** Why it stands out, in plain words. */
  reason: string
}

/** An event as logged, with the file that holds its record. */
export interface EvidenceRecord extends PlantEvent {
  file: string
}

export interface Finding {
  /** Unique within one run of detection or, once stored, within the workspace. */
  id: number
  kind: 'new-entity' | 'new-link' | 'unusual' | 'vanished' | 'gap'
  severity: Severity
  score: number
  /** False for one under the threshold, which is kept but which nobody is asked to review. */
  queued: boolean
  /** The same for a repeat of it in another run. */
  key: string
  /** The separate occasions that are folded into it. */
  occasions: number
  first: number
  last: number
  /** One plain sentence. */
  summary: string
  /** Names, likeliest cause first. */
  entities: string[]
  patterns: Pattern[]
  techniques: Technique[]
  evidence: {
    /** What happened on its worst occasion, from the first event on. */
    story: { time: number; text: string }[]
    /** What is normal for its main entities, a sentence each. */
    normal: string[]
    /** Of the score. They add up to 1. */
    shares: Partial<Record<EvidenceKind, number>>
    /** Worst first. `linkCount` tells when the list is capped. */
    links: BrokenLink[]
    linkCount: number
    /** In time order. `recordCount` tells when the list is capped. */
    records: EvidenceRecord[]
    recordCount: number
  }
}

/** Findings a day that ordinary work may bring. */
export const DEFAULT_BUDGET = 1
export const BUDGETS = { least: 0.1, most: 100 }

/** An incident; normal, so accepted into the next baseline; or dismissed this once. */
export const VERDICTS = ['incident', 'accept', 'dismiss'] as const
export type Verdict = (typeof VERDICTS)[number]

export interface Decision {
  verdict: Verdict
  person: string
  reason: string
  at: number
}

export interface StoredFinding extends Finding {
  /** The number of the baseline that it broke. */
  baseline: number
  decision: Decision | null
}
