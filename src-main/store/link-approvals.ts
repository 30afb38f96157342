// Sensitive links that a named person has approved, under this site's names.
import type { LinkEnds } from '#shared/events.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { LinkApproval } from '#shared/workspace.ts'
import { appendAudit } from './audit.ts'
import { linkId } from './links.ts'
import type { Sql } from './sql.ts'

export const linkApprovals = (db: Sql): LinkApproval[] =>
  db.all(
    'SELECT source, sourceType, relation, target, targetType, hazard, person, at FROM link_approvals JOIN link_ends ON id = link ORDER BY at, link'
  )

export function setLinkApproval(
  db: Sql,
  ends: LinkEnds,
  { approved, hazard }: { approved: boolean; hazard: string }
): void {
  const link = linkId(db, ends)
  if (approved) db.run('INSERT INTO link_approvals VALUES (?, ?, ?, ?)', link, hazard, db.person, Date.now())
  else db.run('DELETE FROM link_approvals WHERE link = ?', link)
  appendAudit(db, {
    category: 'sensitive link',
    type: approved ? 'approved' : 'held again',
    subject: link,
    detail: `${linkInWords(ends)}. ${hazard}`
  })
}
