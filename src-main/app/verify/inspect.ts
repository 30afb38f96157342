// Tells a report, a package and a workspace apart, and checks it.
import { statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { InputError } from '#shared/errors.ts'
import type { Inspection } from '#shared/verification.ts'
import { MANIFEST, SIGNATURE } from '../../report/manifest.ts'
import { isReport, verifyReport } from '../../report/verify.ts'
import { DATABASE_FILE, isWorkspace, Workspace } from '../../store/workspace.ts'
import type { Task } from '../tasks/task.ts'
import { inspectPackage } from './package.ts'
import { verifyWorkspace } from './workspace.ts'

/** The folder that a path stands for, or null for a file that stands for itself. */
function folderOf(path: string): string | null {
  if (statSync(path).isDirectory()) return path
  return [MANIFEST, SIGNATURE, 'report.pdf', DATABASE_FILE].includes(basename(path)) ? dirname(path) : null
}

function reportAt(path: string, remedy: string): ReturnType<typeof verifyReport> {
  const folder = folderOf(path)
  if (folder && isReport(folder)) return verifyReport(folder)
  throw new InputError({ file: path, cause: `This is not a report: there is no ${MANIFEST}.`, remedy })
}

async function inspectWorkspace(folder: string, reportPath: string | undefined, task: Task): Promise<Inspection> {
  const report = reportPath ? await reportAt(reportPath, "Choose the report's own folder.") : null
  if (report?.altered.length)
    throw new InputError({
      file: reportPath,
      cause: `This report has been altered, so it cannot vouch for the workspace. ${report.altered.join(' ')}`,
      remedy: 'Use another copy of it, or another report.'
    })
  const workspace = Workspace.open(folder, task.door)
  try {
    return await verifyWorkspace(workspace, report?.signed ?? null, task.onProgress)
  } finally {
    workspace.close()
  }
}

export async function inspect({ path, report }: { path: string; report?: string }, task: Task): Promise<Inspection> {
  const folder = folderOf(path)
  if (folder && isWorkspace(folder)) return inspectWorkspace(folder, report, task)
  if (report)
    throw new InputError({
      file: path,
      cause: 'Only a workspace can be checked against a report, and this is none.',
      remedy: 'Leave the second report out.'
    })
  if (!folder) return inspectPackage(path)
  const { kind, checked, altered, signer } = await reportAt(
    path,
    "Choose a report's own folder, a vendor package or a workspace."
  )
  return { kind, checked, altered, signer }
}
