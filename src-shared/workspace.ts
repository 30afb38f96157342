// What a workspace holds, as the window and the report show it.
import type { Period, Receipt } from './events.ts'
import type { NetworkSummary } from './network.ts'
import type { TransferSummary } from './transfer.ts'

export interface Site {
  name: string
  timeZone: string
  /** True for the simulated plant, which every screen and report must say. */
  simulated: boolean
}

export interface WorkspaceStatus {
  path: string
  site: Site
  /** Who last signed something here, to fill in the next form. */
  person: string
  imports: number
  sources: number
  /** The number of the baseline in force. */
  baseline: number | null
  /** A transfer awaits approval. */
  hasProposal: boolean
  /** Imports that hold events which are neither in the baseline's period nor checked yet. */
  uncheckedImports: number
  findings: number
  openFindings: number
  reports: number
  /** The simulated plant's next day is still to be imported. */
  simulatedDayWaiting: boolean
}

export interface Import {
  id: number
  file: string
  sha256: string
  bytes: number
  importedAt: number
  receipt: Receipt
}

/** An hour that holds events. Learning periods are made of whole hours. */
export interface ActiveHour {
  start: number
  events: number
}

export interface Source {
  id: number
  name: string
  file: string
  sha256: string
  addedAt: number
  network: NetworkSummary
}

export interface Proposal {
  id: number
  period: Period
  /** The names of the sources that it drew on. */
  sources: string[]
  transfer: TransferSummary
  network: NetworkSummary
}

export interface Baseline extends Omit<Proposal, 'id'> {
  number: number
  approvedBy: string
  approvedAt: number
}

export interface Report {
  id: number
  folder: string
  pdf: string
  createdBy: string
  createdAt: number
  findings: number
}

export interface AuditEntry {
  id: number
  at: number
  /** The door that was used. */
  source: 'window' | 'command line'
  category: string
  type: string
  /** The id of what was acted on, or empty. */
  subject: string
  result: 'done' | 'failed'
  person: string
  detail: string
}
