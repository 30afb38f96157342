import type { Verdict } from '#shared/findings.ts'

export const VERDICT_WORDS: Record<Verdict, { choice: string; key: string; decided: string; effect: string }> = {
  incident: { choice: 'Incident', key: 'i', decided: 'Incident', effect: 'Reported as an incident.' },
  accept: {
    choice: 'Accept as normal',
    key: 'a',
    decided: 'Accepted as normal',
    effect: 'Joins the next baseline, once approved.'
  },
  dismiss: { choice: 'Dismiss once', key: 'd', decided: 'Dismissed', effect: 'A repeat is a new finding.' },
  mute: { choice: 'Mute', key: 'm', decided: 'Muted', effect: 'Not asked about, and not learned.' }
}

/** A decision that was just saved. `ids` are those that it was made on, and `others` how many more it covers. */
export interface Decided {
  verdict: Verdict
  ids: number[]
  others: number
}
