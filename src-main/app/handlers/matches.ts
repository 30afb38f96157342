import { groupOfMatch, MATCH_GROUPS } from '#shared/matches.ts'
import type { Feature } from './handler.ts'
import { countsOf, pageOf, searchFor } from './paging.ts'

export const matchHandlers: Feature<'matches'> = {
  async 'matches.list'({ source, period, show, search, ...range }, session) {
    const matches = searchFor(search)
    const rows = await session.look('listMatches', { source, period })
    const found = rows.filter((row) => [row.source, row.target, row.sourceDoes, row.targetDoes].some(matches))
    const groups = Object.groupBy(found, groupOfMatch)
    return { ...pageOf(groups[show] ?? [], range), counts: countsOf(MATCH_GROUPS, groups) }
  },
  'matches.decide': (request, session, options) => session.run('decideMatch', request, options),
  'matches.load': (request, session, options) => session.run('loadMatches', request, options)
}
