import type { BackendChoice } from '#shared/backends.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

export const backendChoice = (db: Sql): BackendChoice =>
  db.value("SELECT value FROM settings WHERE name = 'backend'") ?? 'auto'

export function chooseBackend(db: Sql, choice: BackendChoice, person: string): null {
  const before = backendChoice(db)
  if (choice === before) return null
  db.run("INSERT OR REPLACE INTO settings VALUES ('backend', ?)", choice)
  appendAudit(db, { category: 'settings', type: 'changed', person, detail: `Back end: from ${before} to ${choice}` })
  return null
}
