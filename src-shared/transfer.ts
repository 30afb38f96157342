/** The default, then TINET and the four methods that its paper compares it with. */
export const TRANSFER_METHODS = ['calibrated', 'tinet', 'nt', 'dt', 'rw-dcm', 'eem-cmf'] as const
export type TransferMethod = (typeof TRANSFER_METHODS)[number]
export const DEFAULT_TRANSFER_METHOD: TransferMethod = 'calibrated'

/** A person's word on whether the source's entity `source` is this site's `target`. */
export interface MatchRule {
  type: string
  source: string
  target: string
  verdict: 'confirmed' | 'rejected'
}

export interface Match extends Omit<MatchRule, 'verdict'> {
  verdict: MatchRule['verdict'] | 'proposed'
  basis: 'name' | 'behaviour' | 'person'
  /** From 0 to 1: how alike the two are, raised by a shared name. */
  confidence: number
}

/** How one source compares with this site, once its hosts and people bear this site's names. */
export interface SourceFit {
  name: string
  /** The share of this site's links that the source has too. */
  overlap: number
  /** TINET's Eq. 5, between the entities that both have. */
  dynamicFactor: number
  /** The same difference as a share of the links there, from 0 to 1. */
  difference: number
  matchedEntities: number
  /** The source's links that stayed behind because an end has no counterpart here. */
  unmatchedLinks: number
  /** The source's links that stayed behind as one-offs, or as part of a scan or another sweep. */
  junkLinks: number
  addedLinks: number
}

/** What a way of completing the network is expected to give, against the mature network. */
export interface Prospect {
  addedLinks: number
  /** How many of those this site is expected to show. */
  expectedRight: number
  /** The share of the mature network's links that the baseline would hold. */
  coverage: number
}

export interface Maturity {
  /** The links seen by each point of the learning period, which is counted in minutes that hold events. */
  curve: { minutes: number; links: number }[]
  /** When the site counts as mature, and how many links it is expected to have by then. */
  matureMinutes: number
  matureLinks: number
  /** Shares of `matureLinks`: seen so far, and expected to be rightly added by transfer. */
  seen: number
  transferred: number
}

/** What a transfer did, for the approver and the report. */
export interface TransferSummary {
  method: TransferMethod
  seed: number
  observedEntities: number
  observedLinks: number
  addedEntities: number
  /** Held ones included. */
  addedLinks: number
  /** Added links that need an approval of their own and had none at the time. */
  heldLinks: number
  /** The sources' links that this site has not shown and that stayed behind. */
  leftBehind: number
  fits: SourceFit[]
  /** Where the site has signals. The other figures are of its events alone. Once mature, it takes nothing from a source. */
  signals?: {
    signals: number
    rows: number
    matched: number
    invariants: number
    transferred: number
    isMature: boolean
  }
  /** Null for a target without times. */
  maturity: Maturity | null
  /** Null for the comparison methods, which give no probabilities. `gain` is in F1, over no transfer. */
  prospects: { gain: number; noTransfer: Prospect; directCopy: Prospect; transfer: Prospect } | null
}

/** A plain warning where a source would not help, given the summary of a transfer from it alone. */
export function warningFor({ fits: [fit], addedLinks, observedLinks, signals }: TransferSummary): string | null {
  if (addedLinks || signals?.transferred) return null
  if (signals && !observedLinks)
    return signals.isMature
      ? "This source would not help: this site's own history of its signals is long enough."
      : "This source would not help: it has no invariant between signals that match this site's."
  if (fit.overlap < 0.2) return 'This source would not help: it holds little of what this site does.'
  return 'This source would not help: what it has beyond this site is unlikely to happen here.'
}
