import type { OnProgress } from '#shared/progress.ts'
import { DEFAULT_TRANSFER_METHOD, type TransferMethod, type TransferSummary } from '#shared/transfer.ts'
import { sum } from '../compute/arrays.ts'
import { DEFAULT_SEED, seededRandom } from '../compute/random.ts'
import { NetworkBuilder } from '../network/builder.ts'
import { endsOf, entityCount, linkCount, TRANSFERRED, type Network } from '../network/network.ts'
import type { Method } from './method.ts'
import { pairUp, unseenLinks } from './pair.ts'
import { directCopy, embeddingThenFactorisation, noTransfer, tinet, walkThenConstraints } from './paper-methods.ts'

const METHODS: Record<TransferMethod, Method> = {
  tinet,
  nt: noTransfer,
  dt: directCopy,
  'rw-dcm': walkThenConstraints,
  'eem-cmf': embeddingThenFactorisation
}

export interface TransferJob {
  sources: { name: string; network: Network }[]
  target: Network
  method?: TransferMethod
  seed?: number
  onProgress?: OnProgress
}

/** Completes the target from the sources. What the target has shown always stays as it is. */
export function transfer(job: TransferJob): { network: Network; summary: TransferSummary } {
  const { sources, target, method = DEFAULT_TRANSFER_METHOD, seed = DEFAULT_SEED } = job
  const pairs = sources.map(({ network }) => pairUp(network, target))
  const selections = METHODS[method](pairs, {
    random: seededRandom(seed),
    onProgress: (fraction) => job.onProgress?.({ stage: 'Completing the network from the source', fraction })
  })
  const builder = NetworkBuilder.from(target)
  selections.forEach((selection, i) => {
    for (const link of selection.links) {
      builder.set(builder.linkByEnds(endsOf(pairs[i].source, link)), {
        origin: TRANSFERRED,
        confidence: selection.confidenceOf(link),
        from: builder.note(sources[i].name),
        reason: builder.note(selection.reasonFor(link))
      })
    }
  })
  const network = builder.build(target.exposure)
  return {
    network,
    summary: {
      method,
      seed,
      observedEntities: entityCount(target),
      observedLinks: linkCount(target),
      addedEntities: entityCount(network) - entityCount(target),
      addedLinks: linkCount(network) - linkCount(target),
      leftBehind: sum(pairs.map((pair, i) => unseenLinks(pair).length - selections[i].links.length))
    }
  }
}
