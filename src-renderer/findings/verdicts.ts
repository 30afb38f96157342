import type { Verdict } from '#shared/findings.ts'

export const VERDICT_WORDS: Record<Verdict, { choice: string; decided: string; effect: string }> = {
  incident: { choice: 'Incident', decided: 'Incident', effect: 'Reported as an incident.' },
  accept: { choice: 'Accept as normal', decided: 'Accepted as normal', effect: 'Its links join the next baseline.' },
  dismiss: { choice: 'Dismiss', decided: 'Dismissed', effect: 'Closed this once. The baseline stays as it is.' }
}
