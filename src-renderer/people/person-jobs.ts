import type { Role } from '#shared/people.ts'

export const ROLE_WORDS: Record<Role, string> = { auditor: 'Auditor', operator: 'Operator', approver: 'Approver' }

/** What needs a new passphrase: a new person, someone else who lost theirs, or one's own change. */
export interface PersonJob {
  kind: 'add' | 'reset' | 'own'
  name: string
}
