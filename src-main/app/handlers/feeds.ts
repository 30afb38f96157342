import { changeFeed, listFeeds } from '../../store/feeds.ts'
import type { Feature } from './handler.ts'

export const feedHandlers: Feature<'feeds'> = {
  'feeds.list': (_, { workspace }) => listFeeds(workspace),
  async 'feeds.change'({ reread, ...change }, session, options) {
    if (reread) return session.run('rereadFeed', change, options)
    const { workspace } = session
    await workspace.write(() => changeFeed(workspace, change.id, change), options.signal)
    return []
  }
}
