// Suspicious links of a learning period that a person has struck. No proposal holds them.
import { InputError } from '#shared/errors.ts'
import type { LinkEnds } from '#shared/events.ts'
import type { Strike } from '#shared/findings.ts'
import { counted } from '#shared/format.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

export function addStrike(db: Sql, links: number[], { summary, reason }: Pick<Strike, 'summary' | 'reason'>): void {
  const id = db.run('INSERT INTO strikes VALUES (NULL, ?, ?, ?, ?)', summary, db.person, reason, Date.now())
  for (const link of links) db.run('INSERT OR IGNORE INTO struck_links VALUES (?, ?)', id, link)
  const detail = `${counted(links.length, 'link')}: ${summary} Reason: ${reason}`
  appendAudit(db, { category: 'strike', type: 'added', subject: id, detail })
}

export function undoStrike(db: Sql, { id }: { id: number }): null {
  const detail = db.value<string>('SELECT summary FROM strikes WHERE id = ?', id)
  if (detail === undefined)
    throw new InputError({ cause: `There is no strike ${id}.`, remedy: 'Choose one from the list of strikes.' })
  db.run('DELETE FROM strikes WHERE id = ?', id)
  appendAudit(db, { category: 'strike', type: 'undone', subject: id, detail })
  return null
}

/** Newest first. */
export const listStrikes = (db: Sql): Strike[] =>
  db.all('SELECT *, (SELECT count(*) FROM struck_links WHERE strike = id) AS links FROM strikes ORDER BY id DESC')

export const struckLinks = (db: Sql): (LinkEnds & { link: number })[] =>
  db.all('SELECT link, source, sourceType, relation, target, targetType FROM struck_links JOIN link_ends ON id = link')
