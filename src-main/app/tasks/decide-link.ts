import type { Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { Proposal } from '#shared/workspace.ts'
import { linkAt } from '../../network/describe.ts'
import { findLinkByEnds } from '../../network/network.ts'
import { amendProposal, approvableProposal, proposalNetworkId } from '../../store/baselines.ts'
import { linkApprovals, setLinkApproval } from '../../store/link-approvals.ts'
import { loadNetwork, packNetwork } from '../../store/networks.ts'
import { approvalsIn, hazardShown, withHold } from '../transfer/held-links.ts'
import { store, type Task } from './task.ts'

export function decideLink(
  { id, link: ends, approved }: Request<'proposal.decideLink'>,
  task: Task
): Promise<Proposal> {
  const { workspace } = task
  return store(task, () => {
    const { transfer, approvals } = approvableProposal(workspace, id)
    const network = loadNetwork(workspace, proposalNetworkId(workspace)!)
    const link = findLinkByEnds(network, ends)
    if (!(approved ? network.links.held[link] : approvalsIn(network, approvals).has(link)))
      throw new InputError({
        cause: `Proposal ${id} has no ${approved ? 'held' : 'approved'} link ${linkInWords(ends)}.`,
        remedy: 'Look at its held links again.'
      })
    setLinkApproval(workspace, ends, { approved, hazard: hazardShown(linkAt(network, link)) })
    return amendProposal(workspace, packNetwork(withHold(network, [link], !approved)), {
      transfer: { ...transfer, heldLinks: transfer.heldLinks + (approved ? -1 : 1) },
      approvals: [...approvalsIn(network, linkApprovals(workspace)).values()]
    })
  })
}
