import type { Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import { revokedInWords } from '#shared/packages.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import type { Baseline } from '#shared/workspace.ts'
import { findLinkByEnds } from '../../network/network.ts'
import { baselineInForce, baselineNetworkId, listBaselines, restoreBaseline } from '../../store/baselines.ts'
import { loadNetwork } from '../../store/networks.ts'
import { readRulings } from '../tasks/rulings.ts'
import { store, type Task } from '../tasks/task.ts'

export function restoreEarlier({ number, reason }: Request<'baselines.restore'>, task: Task): Promise<Baseline> {
  const { workspace } = task
  const network = loadNetwork(workspace, baselineNetworkId(workspace, number))
  return store(task, () => {
    if (number === baselineInForce(workspace))
      throw new InputError({ cause: `Baseline ${number} is in force already.`, remedy: 'Choose an earlier one.' })
    const revoked = revokedInWords(listBaselines(workspace).find((one) => one.number === number)!.drewOn)
    if (revoked) throw new InputError({ cause: revoked, remedy: 'Make a new proposal from its period instead.' })
    const barred = [...readRulings(workspace).withheld.values()].filter((ends) => {
      const link = findLinkByEnds(network, ends)
      return link >= 0 && !network.links.held[link]
    })
    if (barred.length)
      throw new InputError({
        cause: `Baseline ${number} holds ${counted(barred.length, 'link')} of incidents or strikes as normal, such as ${linkInWords(barred[0])}.`,
        remedy: 'Make a new proposal from its period, which leaves them out.'
      })
    return restoreBaseline(workspace, number, reason)
  })
}
