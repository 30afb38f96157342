/** Each role may do all that the one before it may. */
export const ROLES = ['auditor', 'operator', 'approver'] as const
export type Role = (typeof ROLES)[number]

/** The least role that may do something. `anyone` needs no sign-in. */
export type Access = Role | 'anyone'

export const SHORTEST_PASSPHRASE = 12

/** The simulated plant's approver, who needs no passphrase. */
export const DEMO_APPROVER = 'Plumbline demo'

export interface Person {
  name: string
  role: Role
  disabled: boolean
}

/** Why `person` may not do what needs `access`, or null if they may. */
export function whyNot(person: Person | null, access: Access): string | null {
  if (access === 'anyone') return null
  if (!person) return 'Nobody is signed in.'
  if (ROLES.indexOf(person.role) >= ROLES.indexOf(access)) return null
  return `This needs ${access === 'operator' ? 'an operator or ' : ''}an approver, and ${person.name} is an ${person.role}.`
}
