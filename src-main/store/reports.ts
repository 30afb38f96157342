import { counted } from '#shared/format.ts'
import type { Report } from '#shared/workspace.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

export function addReport(db: Sql, report: Omit<Report, 'id'>): Report {
  const id = db.run('INSERT INTO reports VALUES (NULL, :folder, :pdf, :createdBy, :createdAt, :findings)', report)
  const detail = `${report.folder}: ${counted(report.findings, 'finding')}`
  appendAudit(db, { category: 'report', type: 'created', subject: id, detail })
  return { id, ...report }
}

/** Newest first. */
export const listReports = (db: Sql): Report[] =>
  db.all(
    'SELECT id, folder, pdf, created_by AS createdBy, created_at AS createdAt, findings FROM reports ORDER BY id DESC'
  )
