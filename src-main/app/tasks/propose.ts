import type { Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import { formatTime } from '#shared/format.ts'
import type { Proposal } from '#shared/workspace.ts'
import { HOUR } from '../../network/buckets.ts'
import { linkCount, type Network } from '../../network/network.ts'
import { replaceProposal } from '../../store/baselines.ts'
import { rulingsDigest } from '../../store/decisions.ts'
import { importedPeriod, lastImport } from '../../store/imports.ts'
import { learnPeriod } from '../../store/links.ts'
import { loadNetwork, packNetwork } from '../../store/networks.ts'
import { getSource } from '../../store/sources.ts'
import type { Workspace } from '../../store/workspace.ts'
import { transfer } from '../../tinet/transfer.ts'
import { stretch } from '../progress.ts'
import { applyRulings, readRulings, reviewOf, summaryAfterRulings, type Rulings } from './rulings.ts'
import { store, type Task } from './task.ts'

function learnTarget(workspace: Workspace, period: Period, { withheld }: Rulings): Network {
  const shown = (time: number): string => formatTime(time, workspace.site.timeZone)
  const imported = importedPeriod(workspace)
  if (!imported) throw new InputError({ cause: 'Nothing is imported yet.', remedy: "Import this site's events first." })
  for (const time of [period.from, period.until]) {
    const hour = Math.floor(time / HOUR) * HOUR
    if (hour !== time)
      throw new InputError({
        cause: `A learning period is made of whole hours of UTC, and ${shown(time)} lies inside one.`,
        remedy: `Use ${shown(hour)} or ${shown(hour + HOUR)}.`
      })
  }
  const target = learnPeriod(workspace, period, (link) => !withheld.has(link))
  if (linkCount(target)) return target
  throw new InputError({
    cause: `There is no event to learn from between ${shown(period.from)} and ${shown(period.until)}.`,
    remedy: `Choose a period with events. The imports run from ${shown(imported.from)} to ${shown(imported.until)}.`
  })
}

export function propose(
  { sources: ids, period, method, seed }: Request<'transfer.run'>,
  task: Task
): Promise<Proposal> {
  const { workspace, onProgress } = task
  onProgress({ stage: "Learning this site's network", fraction: 0 })
  const { sources, rulings, target, madeFrom } = workspace.read(() => {
    const rulings = readRulings(workspace)
    return {
      rulings,
      target: learnTarget(workspace, period, rulings),
      sources: [...new Set(ids)]
        .map((id) => getSource(workspace, id))
        .map(({ name, networkId }) => ({ name, network: loadNetwork(workspace, networkId) })),
      madeFrom: { lastImport: lastImport(workspace), rulings: rulingsDigest(workspace) }
    }
  })

  const result = transfer({ sources, target, method, seed, onProgress: stretch(onProgress, 0.1, 1) })
  const ruled = applyRulings(result.network, rulings)
  const network = packNetwork(ruled)
  const summary = summaryAfterRulings(result, ruled)
  const details = { sources: sources.map(({ name }) => name), transfer: summary, review: reviewOf(target, rulings) }
  return store(task, () => replaceProposal(workspace, { period, network, ...details, ...madeFrom }))
}
