// What people have said of each source's matches.
import { InputError } from '#shared/errors.ts'
import type { MatchRule } from '#shared/transfer.ts'
import { appendAudit } from './audit.ts'
import { getSource } from './sources.ts'
import type { Sql } from './sql.ts'

const ONE_RULE = 'source = ? AND type = ? AND ours = ? AND theirs = ?'

export const matchRules = (db: Sql, source: number): MatchRule[] =>
  db.all(
    'SELECT type, theirs AS source, ours AS target, verdict FROM match_rules WHERE source = ? ORDER BY type, ours, theirs',
    source
  )

function audit(db: Sql, id: number, type: string, rule: Omit<MatchRule, 'verdict'>, note: string): void {
  const detail = `${rule.type} ${rule.target} here and ${rule.source} at ${getSource(db, id).name}${note}`
  appendAudit(db, { category: 'match', type, subject: id, detail })
}

/** `file` names the asset list that it came from. */
export function setMatchRule(db: Sql, id: number, rule: MatchRule, file?: string): void {
  const key = [id, rule.type, rule.target]
  const replaced = db.value<string>(
    "SELECT theirs FROM match_rules WHERE source = ? AND type = ? AND ours = ? AND theirs <> ? AND verdict = 'confirmed' AND verdict = ?",
    ...key,
    rule.source,
    rule.verdict
  )
  audit(db, id, rule.verdict, rule, `${replaced ? `, in place of ${replaced}` : ''}${file ? `, from ${file}` : ''}`)
  db.run('INSERT OR REPLACE INTO match_rules VALUES (?, ?, ?, ?, ?)', ...key, rule.source, rule.verdict)
}

export function undoMatchRule(db: Sql, id: number, rule: Omit<MatchRule, 'verdict'>): void {
  const key = [id, rule.type, rule.target, rule.source]
  const was = db.value<string>(`SELECT verdict FROM match_rules WHERE ${ONE_RULE}`, ...key)
  if (!was)
    throw new InputError({
      cause: `Nobody has confirmed or rejected that ${rule.target} is ${rule.source}.`,
      remedy: 'There is nothing to undo.'
    })
  db.run(`DELETE FROM match_rules WHERE ${ONE_RULE}`, ...key)
  audit(db, id, 'undone', rule, ` (was ${was})`)
}
