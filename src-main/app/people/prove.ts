// The one place where a passphrase or a recovery code is checked, so that every guess is logged and slowed.
import { InputError, type Problem } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import { demoPerson, findPerson, passphraseHash, recoveryHash } from '../../store/people.ts'
import { logSignIn, secondsToWait } from '../../store/sign-ins.ts'
import type { Workspace } from '../../store/workspace.ts'
import type { CallOptions } from '../jobs.ts'
import type { Session } from '../session.ts'
import { isSecret } from './secrets.ts'

interface Claim {
  name: string
  by: 'passphrase' | 'recovery code'
  secret: string
}

const WRONG: Record<Claim['by'], Problem> = {
  passphrase: {
    cause: 'The name or the passphrase is wrong, or that person is disabled.',
    remedy: 'Try again, or ask an approver to reset the passphrase.'
  },
  'recovery code': {
    cause: "The recovery code is wrong or used, or the name is not an approver's.",
    remedy: 'Give the newest code, and the name of an approver.'
  }
}

/** Gives the name as it is listed. `then` happens in the write that logs the success. */
export async function prove(
  { name, by, secret }: Claim,
  session: Session,
  options: CallOptions,
  then?: (db: Workspace) => void
): Promise<string> {
  const { workspace } = session
  // An unknown name is not logged: it may be a passphrase typed into the wrong field.
  const listed = findPerson(workspace, name)?.name ?? ''
  const stored = (): string | null =>
    by === 'passphrase' ? passphraseHash(workspace, listed) : recoveryHash(workspace)
  const hash = stored()
  const fits = hash ? await isSecret(secret, hash) : by === 'passphrase' && demoPerson(workspace)?.name === listed
  if (session.current !== workspace) throw new DOMException('Cancelled.', 'AbortError')

  const faultOf = (): string | null => {
    const person = findPerson(workspace, name)
    if (!person) return 'A name that is not on the list'
    if (!fits || stored() !== hash) return `Wrong ${by}`
    if (person.disabled) return 'The person is disabled'
    return by === 'recovery code' && person.role !== 'approver' ? 'The recovery code is for approvers' : null
  }
  // Judged inside the write, so that guesses made side by side still count one after another.
  const judge = (db: Workspace): Problem | null => {
    const wait = counted(secondsToWait(db), 'second')
    if (secondsToWait(db)) {
      logSignIn(db, 'too soon', `${wait} left to wait`)
      return { cause: 'There were too many failed attempts under this name.', remedy: `Wait ${wait}, then try again.` }
    }
    const fault = faultOf()
    logSignIn(db, fault ? 'rejected' : 'accepted', fault ?? (hash ? `By ${by}` : 'The simulated plant'))
    if (fault) return WRONG[by]
    then?.(db)
    return null
  }
  const problem = await session.write(judge, options, listed)
  if (problem) throw new InputError(problem)
  return listed
}
