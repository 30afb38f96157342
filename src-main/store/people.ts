// The named people of a workspace. Nobody is ever removed or renamed, so a name in the log means one person for good.
import { InputError } from '#shared/errors.ts'
import type { Person } from '#shared/people.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

/** A call that the signed-in person may not make. It is logged. */
export class Refusal extends InputError {}

const keyOf = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase()

const peopleWhere = (db: Sql, condition: string, ...values: unknown[]): Person[] =>
  db
    .all<Person>(`SELECT name, role, disabled FROM people WHERE ${condition} ORDER BY id`, ...values)
    .map((row) => ({ ...row, disabled: Boolean(row.disabled) }))

export const listPeople = (db: Sql): Person[] => peopleWhere(db, 'true')

/** Case and spacing do not matter. */
export const findPerson = (db: Sql, name: string): Person | undefined => peopleWhere(db, 'key = ?', keyOf(name))[0]

/** Read afresh each time, so that a change of role holds at once in every program. */
export const signedIn = (db: Sql): Person | null => peopleWhere(db, 'name = ? AND NOT disabled', db.person)[0] ?? null

/** The simulated plant's own approver, who has no passphrase. */
export const demoPerson = (db: Sql): Person | undefined =>
  peopleWhere(db, 'passphrase IS NULL AND NOT disabled AND (SELECT simulated FROM site)')[0]

export const passphraseHash = (db: Sql, name: string): string | null =>
  db.value<string | null>('SELECT passphrase FROM people WHERE name = ?', name) ?? null

export const recoveryHash = (db: Sql): string | null => db.value<string>('SELECT code FROM recovery') ?? null

function getPerson(db: Sql, name: string): Person {
  const person = findPerson(db, name)
  if (!person) throw new InputError({ cause: `Nobody here is called ${name}.`, remedy: 'Choose a name from the list.' })
  return person
}

function audit(db: Sql, name: string, type: string, detail: string): void {
  const subject = db.value<number>('SELECT id FROM people WHERE name = ?', name)
  appendAudit(db, { category: 'person', type, subject, detail })
}

export function addPerson(db: Sql, { name, role }: Omit<Person, 'disabled'>, hash: string | null): Person {
  const namesake = findPerson(db, name)
  if (namesake)
    throw new InputError({
      cause: `${namesake.name} is on the list already.`,
      remedy: 'Choose a name that tells the two apart.'
    })
  db.run('INSERT INTO people VALUES (NULL, ?, ?, ?, 0, ?)', name, keyOf(name), role, hash)
  audit(db, name, 'added', `${name}, as an ${role}`)
  return getPerson(db, name)
}

export function changePerson(db: Sql, change: Pick<Person, 'name'> & Partial<Person>): Person {
  const before = getPerson(db, change.name)
  const { name } = before
  const { role = before.role, disabled = before.disabled } = change
  const others = peopleWhere(db, "role = 'approver' AND NOT disabled AND name <> ?", name)
  if (!others.length && (disabled || role !== 'approver'))
    throw new InputError({ cause: `${name} is the last approver.`, remedy: 'Make someone else an approver first.' })
  db.run('UPDATE people SET role = ?, disabled = ? WHERE name = ?', role, Number(disabled), name)
  if (role !== before.role) audit(db, name, 'role changed', `${name}: from ${before.role} to ${role}`)
  if (disabled !== before.disabled) audit(db, name, disabled ? 'disabled' : 'enabled', name)
  return { name, role, disabled }
}

export function setPassphrase(db: Sql, typed: string, hash: string, how: 'changed' | 'reset' | 'recovered'): null {
  const { name } = getPerson(db, typed)
  db.run('UPDATE people SET passphrase = ? WHERE name = ?', hash, name)
  audit(db, name, `passphrase ${how}`, name)
  return null
}

export function setRecoveryCode(db: Sql, hash: string): void {
  db.run('INSERT OR REPLACE INTO recovery VALUES (1, ?)', hash)
  appendAudit(db, { category: 'workspace', type: 'recovery code made', detail: 'No earlier code holds' })
}
