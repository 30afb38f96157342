// A network of two cells, in each of which nearly every panel reads every controller.
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import type { Network } from '../../src-main/network/network.ts'
import { ends, networkOf } from '../network/networks.ts'

export const twoCellsLinks = (size: number) =>
  ['a', 'b'].flatMap((cell) =>
    Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)])
      .filter(([panel, controller]) => panel !== controller)
      .map(([panel, controller]) => ends(`host:panel-${cell}${panel} reads host:plc-${cell}${controller}`))
  )

export const twoCells = (size: number) => networkOf(twoCellsLinks(size))

/** A link that a cell lacks, and one across the cells. */
export const questionsOn = (network: Network) => ({
  network,
  settings: SLICE_DEFAULTS,
  links: [ends('host:panel-a0 reads host:plc-a0'), ends('host:panel-a0 reads host:plc-b0')],
  ends: Int32Array.of(1, 2),
  explains: false
})
