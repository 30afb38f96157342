import { DIFFERENCES } from '#shared/history.ts'
import { applyRetention, retentionOf } from '../../store/retention.ts'
import { setRetention } from '../../store/settings.ts'
import type { Feature } from './handler.ts'
import { countsOf, pageOf } from './paging.ts'

export const historyHandlers: Feature<'history' | 'backups' | 'retention'> = {
  async 'history.compare'({ from, to, show, ...range }, session) {
    const lists = await session.look('compareBaselines', { from, to })
    return { ...pageOf(lists[show], range), counts: countsOf(DIFFERENCES, lists) }
  },
  async 'history.search'({ entity, period, ...range }, session) {
    const { links, activity } = await session.look('searchPast', { entity, period })
    return { ...pageOf(links, range), activity }
  },
  'history.recheck': (request, session, options) => session.run('recheck', request, options),
  'history.reproduce': (request, session, options) => session.run('reproduce', request, options),
  'backups.create': (request, session, options) => session.run('backUp', request, { ...options, near: request.path }),
  'backups.restore': (request, session, options) =>
    session.run('restoreBackup', request, { ...options, near: request.into }),
  'retention.get': (_, { workspace }) => retentionOf(workspace),
  async 'retention.set'({ days }, session, options) {
    const { workspace } = session
    await session.write((db) => setRetention(db, days), options)
    await applyRetention(workspace)
    return retentionOf(workspace)
  }
}
