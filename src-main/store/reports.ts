import { hash } from 'node:crypto'
import { counted } from '#shared/format.ts'
import type { Report } from '#shared/workspace.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

/** The workspace's own copy, since the report's folder leaves the site. */
export interface KeptManifest {
  manifest: Uint8Array
  signature: Uint8Array
}

export function addReport(db: Sql, fields: Omit<Report, 'sha256'>, kept: KeptManifest): Report {
  const report = { ...fields, sha256: hash('sha256', kept.manifest) }
  db.run(
    'INSERT INTO reports VALUES (:id, :folder, :pdf, :createdBy, :createdAt, :findings, :fingerprint, :sha256, :manifest, :signature)',
    { ...report, ...kept }
  )
  const detail = `${report.folder}: ${counted(report.findings, 'finding')}, manifest SHA-256 ${report.sha256}`
  appendAudit(db, { category: 'report', type: 'created', subject: report.id, detail })
  return report
}

/** Newest first. */
export const listReports = (db: Sql): Report[] =>
  db.all(
    'SELECT id, folder, pdf, created_by AS createdBy, created_at AS createdAt, findings, fingerprint, sha256 FROM reports ORDER BY id DESC'
  )

/** Oldest first. */
export const keptManifests = (db: Sql): (KeptManifest & { id: number })[] =>
  db.all('SELECT id, manifest, signature FROM reports ORDER BY id')
