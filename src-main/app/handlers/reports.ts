import { listReports } from '../../store/reports.ts'
import type { Feature } from './handler.ts'

export const reportHandlers: Feature<'reports'> = {
  'reports.create': (request, session, options) => session.run('report', request, { ...options, near: request.path }),
  'reports.list': (_, { workspace }) => listReports(workspace)
}
