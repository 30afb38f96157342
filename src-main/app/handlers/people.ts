import { InputError } from '#shared/errors.ts'
import { appendAudit } from '../../store/audit.ts'
import { addPerson, changePerson, findPerson, listPeople, setPassphrase, setRecoveryCode } from '../../store/people.ts'
import { statusOf } from '../../store/status.ts'
import { prove } from '../people/prove.ts'
import { hashSecret, newRecoveryCode, plainCode } from '../people/secrets.ts'
import { ACCESS } from '../roles.ts'
import type { Feature } from './handler.ts'

export const peopleHandlers: Feature<'people'> = {
  'people.access': () => ACCESS,
  async 'people.signIn'({ name, passphrase }, session, options) {
    const { workspace } = session
    workspace.person = await prove({ name, by: 'passphrase', secret: passphrase }, session, options)
    return statusOf(workspace)
  },
  async 'people.signOut'(_, session, options) {
    const { workspace } = session
    const { person } = workspace
    // First, so that a full disk cannot keep anyone signed in.
    workspace.person = ''
    if (person)
      await session.write((db) => appendAudit(db, { category: 'sign-in', type: 'ended', detail: '' }), options, person)
    return null
  },
  'people.list': (_, { workspace }) => listPeople(workspace),
  'people.add': ({ passphrase, ...person }, session, options) =>
    session.writeOnce(hashSecret(passphrase, session.guard.cost), (db, hash) => addPerson(db, person, hash), options),
  'people.change': (change, session, options) => session.write((db) => changePerson(db, change), options),
  async 'people.changePassphrase'({ current, passphrase }, session, options) {
    const name = session.workspace.person
    const hash = await hashSecret(passphrase, session.guard.cost)
    await prove({ name, by: 'passphrase', secret: current }, session, options, (db) =>
      setPassphrase(db, name, hash, 'changed')
    )
    return null
  },
  'people.resetPassphrase'({ name, passphrase }, session, options) {
    if (findPerson(session.workspace, name)?.name === session.workspace.person)
      throw new InputError({
        cause: "A reset is for someone else's passphrase.",
        remedy: 'Change your own by giving the current one, or use the recovery code.'
      })
    const hashing = hashSecret(passphrase, session.guard.cost)
    return session.writeOnce(hashing, (db, hash) => setPassphrase(db, name, hash, 'reset'), options)
  },
  async 'people.recover'({ name, code, passphrase }, session, options) {
    const { workspace, guard } = session
    const [hash, next] = await Promise.all([hashSecret(passphrase, guard.cost), newRecoveryCode(guard.cost)])
    workspace.person = await prove({ name, by: 'recovery code', secret: plainCode(code) }, session, options, (db) => {
      setPassphrase(db, name, hash, 'recovered')
      setRecoveryCode(db, next.hash)
    })
    return { recoveryCode: next.code }
  },
  'people.renewRecoveryCode': (_, session, options) =>
    session.writeOnce(
      newRecoveryCode(session.guard.cost),
      (db, { code, hash }) => {
        setRecoveryCode(db, hash)
        return { recoveryCode: code }
      },
      options
    )
}
