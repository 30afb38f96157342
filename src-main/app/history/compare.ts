import { changesInWords, type ComparedLink, type Difference } from '#shared/history.ts'
import { linkAt } from '../../network/describe.ts'
import { endsOf, findLinkByEnds, linkCount } from '../../network/network.ts'
import { baselineNetworkId } from '../../store/baselines.ts'
import { loadNetwork } from '../../store/networks.ts'
import type { Task } from '../tasks/task.ts'

export function compareBaselines(
  { from, to }: { from: number; to: number },
  { workspace }: Task
): Record<Difference, ComparedLink[]> {
  const [first, second] = [from, to].map((number) => loadNetwork(workspace, baselineNetworkId(workspace, number)))
  const lists: Record<Difference, ComparedLink[]> = { added: [], removed: [], changed: [] }
  for (let link = 0; link < linkCount(second); link++) {
    const after = linkAt(second, link)
    const earlier = findLinkByEnds(first, after)
    const before = earlier < 0 ? undefined : linkAt(first, earlier)
    if (!before) lists.added.push(after)
    else if (changesInWords(before, after)) lists.changed.push({ ...after, before })
  }
  for (let link = 0; link < linkCount(first); link++)
    if (findLinkByEnds(second, endsOf(first, link)) < 0) lists.removed.push(linkAt(first, link))
  return lists
}
