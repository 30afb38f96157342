import type { WorkspaceStatus } from '#shared/workspace.ts'
import { listAudit } from '../../store/audit.ts'
import { statusOf } from '../../store/status.ts'
import { Workspace } from '../../store/workspace.ts'
import type { Session } from '../session.ts'
import type { Feature } from './handler.ts'

/** The workspace that was open stays open if this one cannot be read. */
export async function enter(session: Session, workspace: Workspace): Promise<WorkspaceStatus> {
  let status: WorkspaceStatus
  try {
    status = statusOf(workspace)
  } catch (error) {
    workspace.close()
    throw error
  }
  await session.switchTo(workspace)
  return status
}

export const workspaceHandlers: Feature<'workspace' | 'audit'> = {
  'workspace.status': (_, { current }) => current && statusOf(current),
  'workspace.create': ({ path, site, timeZone, person }, session) =>
    enter(session, Workspace.create(path, session.door, { name: site, timeZone, simulated: false }, person)),
  'workspace.open': ({ path }, session) => enter(session, Workspace.open(path, session.door)),
  'workspace.close': (_, session) => session.switchTo(null).then(() => null),
  'audit.list': (range, { workspace }) => listAudit(workspace, range)
}
