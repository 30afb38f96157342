import { baselineNetworkId, listBaselines } from '../../store/baselines.ts'
import type { Feature } from './handler.ts'
import { linkPage } from './link-page.ts'

export const baselineHandlers: Feature<'baselines'> = {
  'baselines.list': (_, { workspace }) => listBaselines(workspace),
  'baselines.links': async ({ number, ...filter }, session) =>
    linkPage(await session.network(baselineNetworkId(session.workspace, number)), filter),
  'baselines.export': (request, session, options) => session.run('export', request, options)
}
