import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Request } from '#shared/api.ts'
import type { Report } from '#shared/workspace.ts'
import type { ReportContent } from '../../report/content.ts'
import { renderReport } from '../../report/report.ts'
import { listBaselines } from '../../store/baselines.ts'
import { countUncheckedImports, listChecks } from '../../store/checks.ts'
import { syncFolder } from '../../store/durable.ts'
import { wholeFindings } from '../../store/findings.ts'
import { listImports } from '../../store/imports.ts'
import { listMutes } from '../../store/mutes.ts'
import { addReport } from '../../store/reports.ts'
import { listSources } from '../../store/sources.ts'
import { listStrikes } from '../../store/strikes.ts'
import type { Workspace } from '../../store/workspace.ts'
import { VERSION } from '../version.ts'
import { store, type Task } from './task.ts'

const contentOf = (workspace: Workspace, createdBy: string): ReportContent =>
  workspace.read(() => ({
    site: workspace.site,
    createdBy,
    createdAt: Date.now(),
    version: VERSION,
    imports: listImports(workspace),
    // Without a baseline, nothing has been checked.
    uncheckedImports: listBaselines(workspace).length
      ? countUncheckedImports(workspace)
      : listImports(workspace).length,
    sources: listSources(workspace),
    baselines: listBaselines(workspace),
    findings: wholeFindings(workspace, 'all').filter(({ queued, decision }) => queued || decision),
    under: wholeFindings(workspace, 'under'),
    checks: listChecks(workspace),
    mutes: listMutes(workspace),
    strikes: listStrikes(workspace)
  }))

/** Such as `report-2026-03-02T140509Z`, with a number after it if that is taken. */
function freeFolder(parent: string, createdAt: number): string {
  const stem = resolve(parent, `report-${new Date(createdAt).toISOString().replace(/:|\.\d+/g, '')}`)
  let folder = stem
  for (let number = 2; existsSync(folder); number++) folder = `${stem}-${number}`
  return folder
}

export async function createReport({ path }: Request<'reports.create'>, task: Task): Promise<Report> {
  const { person } = task.workspace
  const { workspace, scratch } = task
  mkdirSync(path, { recursive: true })
  mkdirSync(scratch)
  task.onProgress({ stage: 'Writing the report', fraction: 0 })
  const content = contentOf(workspace, person)
  const files = await renderReport(content)
  for (const { name, bytes } of files) writeFileSync(join(scratch, name), bytes, { flush: true })

  let placed: string | undefined
  return store(task, () => {
    const { createdAt, findings } = content
    const folder = freeFolder(path, createdAt)
    renameSync(scratch, folder)
    placed = folder
    syncFolder(path)
    return addReport(workspace, {
      folder,
      pdf: join(folder, files[0].name),
      createdBy: person,
      createdAt,
      findings: findings.length
    })
  }).catch((error: unknown) => {
    if (placed) rmSync(placed, { recursive: true })
    throw error
  })
}
