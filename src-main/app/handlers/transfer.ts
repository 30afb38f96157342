import { approveProposal, discardProposal, getProposal, proposalNetworkId } from '../../store/baselines.ts'
import type { Feature } from './handler.ts'
import { linkPage } from './link-page.ts'

export const transferHandlers: Feature<'transfer' | 'proposal'> = {
  'transfer.run': (request, session, options) => session.run('propose', request, options),
  'proposal.get': (_, { workspace }) => getProposal(workspace),
  async 'proposal.links'(filter, session) {
    const id = proposalNetworkId(session.workspace)
    return id === undefined ? { items: [], total: 0 } : linkPage(await session.network(id), filter)
  },
  'proposal.discard': ({ id }, session, options) =>
    session.write((db) => discardProposal(db, id), options).then(() => null),
  'proposal.approve': ({ id, person }, session, options) =>
    session.write((db) => approveProposal(db, id, person), options)
}
