// Stands before every use case, whichever door it is called through.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Method } from '#shared/api.ts'
import { whyNot } from '#shared/people.ts'
import { appendAudit } from '../../store/audit.ts'
import { Refusal, signedIn } from '../../store/people.ts'
import { ACCESS } from '../roles.ts'
import type { Session } from '../session.ts'

function requireAccess(method: Method, session: Session): void {
  if (ACCESS[method] === 'anyone') return
  const person = signedIn(session.workspace)
  const cause = whyNot(person, ACCESS[method])
  if (cause) throw new Refusal({ cause, remedy: person ? 'Let one sign in and do it.' : 'Sign in first.' })
}

/** Runs `call` if the signed-in person may. A refusal is logged and slowed. */
export async function guarded<Reply>(method: Method, session: Session, call: () => Promise<Reply>): Promise<Reply> {
  const workspace = session.current
  const person = workspace?.person
  try {
    requireAccess(method, session)
    return await call()
  } catch (error) {
    if (error instanceof Refusal && workspace === session.current) {
      const detail = `${method}: ${error.problem.cause}`
      await session.write(
        (db) => appendAudit(db, { category: 'access', type: 'refused', result: 'failed', detail }),
        {},
        person
      )
      await sleep(session.guard.refusalPauseMs)
    }
    throw error
  }
}
