import type { Request } from '#shared/api.ts'
import type { Proposal } from '#shared/workspace.ts'
import { findLinkByEnds } from '../../network/network.ts'
import { replaceProposal, wordOnTransfer } from '../../store/baselines.ts'
import { rulingsDigest } from '../../store/decisions.ts'
import { lastImport } from '../../store/imports.ts'
import { packNetwork } from '../../store/networks.ts'
import { transfer } from '../../tinet/transfer.ts'
import { stretch } from '../progress.ts'
import { approvalsIn } from '../transfer/held-links.ts'
import { groundworkFor, loadSource } from './groundwork.ts'
import { reviewOf, withAccepted } from './rulings.ts'
import { store, type Task } from './task.ts'

export function propose(
  { sources: ids, period, method, seed }: Request<'transfer.run'>,
  task: Task
): Promise<Proposal> {
  const { workspace, onProgress } = task
  onProgress({ stage: "Learning this site's network", fraction: 0 })
  const { sources, names, rulings, fates, job, madeFrom } = workspace.read(() => {
    const groundwork = groundworkFor(workspace, period)
    const sources = [...new Set(ids)].map((id) => loadSource(workspace, id))
    const names = sources.map(({ name }) => name)
    const madeFrom = {
      lastImport: lastImport(workspace),
      rulings: rulingsDigest(workspace),
      word: wordOnTransfer(workspace, names)
    }
    return { ...groundwork, sources, names, madeFrom }
  })

  const { network, summary } = transfer({ ...job, sources, method, seed, onProgress: stretch(onProgress, 0.1, 1) })
  const proposal = {
    period,
    network: packNetwork(withAccepted(network, rulings)),
    sources: names,
    transfer: summary,
    approvals: [...approvalsIn(network, job.approved).values()],
    changedLinks: {
      retired: fates.overdue,
      confirmed: fates.confirmed.filter((link) => findLinkByEnds(job.target, link) >= 0)
    },
    review: reviewOf(job.target, rulings)
  }
  return store(task, () => replaceProposal(workspace, { ...proposal, ...madeFrom }))
}
