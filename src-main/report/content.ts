import type { Check, Mute, StoredFinding, Strike } from '#shared/findings.ts'
import type { Baseline, Import, Site, Source } from '#shared/workspace.ts'

/** Everything that a report says. The same content gives the same files. */
export interface ReportContent {
  site: Site
  createdBy: string
  createdAt: number
  /** Plumbline's version. */
  version: string
  imports: Import[]
  /** Imports that hold events which no baseline has been checked against yet. */
  uncheckedImports: number
  sources: Source[]
  /** Newest first. */
  baselines: Baseline[]
  /** Worst first: those in the queue, and any that has a decision. */
  findings: StoredFinding[]
  /** Undecided and under the threshold. */
  under: StoredFinding[]
  /** Newest first. */
  checks: Check[]
  mutes: Mute[]
  strikes: Strike[]
}

export interface ReportFile {
  name: string
  bytes: Uint8Array
}
