import type { LinkEnds, PlantEvent } from './events.ts'

export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const
export type Severity = (typeof SEVERITIES)[number]

/** A link that the baseline does not hold, under its stable names. */
export interface BrokenLink extends LinkEnds {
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
  kind: 'new-entity' | 'new-link'
  severity: Severity
  score: number
  first: number
  last: number
  /** One plain sentence. */
  summary: string
  /** Names, likeliest cause first. */
  entities: string[]
  evidence: {
    /** Worst first. `linkCount` tells when the list is capped. */
    links: BrokenLink[]
    linkCount: number
    /** In time order. `recordCount` tells when the list is capped. */
    records: EvidenceRecord[]
    recordCount: number
  }
}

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
