import type { Request } from '#shared/api.ts'
import { warningFor } from '#shared/transfer.ts'
import type { RankedSource } from '#shared/workspace.ts'
import { usableSources } from '../../store/sources.ts'
import { transfer } from '../../tinet/transfer.ts'
import { stretches } from '../progress.ts'
import { groundworkFor, loadSource } from './groundwork.ts'
import type { Task } from './task.ts'

/** The gain on events, plus the share of the signals' invariants that the source gives. */
const benefitOf = ({ summary: { prospects, signals }, warning }: RankedSource): number =>
  warning ? -1 : (prospects?.gain ?? 0) + (signals?.transferred ? signals.transferred / signals.invariants : 0)

export async function rankSources(
  { period }: Request<'sources.rank'>,
  { workspace, onProgress }: Task
): Promise<RankedSource[]> {
  const job = await workspace.read(() => groundworkFor(workspace, period)).jobOf()
  const library = usableSources(workspace)
  const progress = stretches(
    onProgress,
    library.map(({ network }) => network.links)
  )
  return library
    .map(({ id, name, signer }, i) => {
      const { summary } = transfer({ ...job, sources: [loadSource(workspace, id)], onProgress: progress[i] })
      return { id, name, signer, summary, warning: warningFor(summary) }
    })
    .sort((a, b) => benefitOf(b) - benefitOf(a) || b.summary.fits[0].overlap - a.summary.fits[0].overlap)
}
