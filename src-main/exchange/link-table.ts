// A network as a link table, which Plumbline reads too.
import { linkAt } from '../network/describe.ts'
import { linkCount, type Network } from '../network/network.ts'
import { csvChunks, type Cell } from './csv.ts'
import { LINK_FACTS } from './link-fields.ts'
import type { LinkEnds } from '#shared/events.ts'

export const END_COLUMNS = ['source', 'source_type', 'relation', 'target', 'target_type']
export const endCells = (ends: LinkEnds): string[] => [
  ends.source,
  ends.sourceType,
  ends.relation,
  ends.target,
  ends.targetType
]

function* rowsOf(network: Network): Iterable<Cell[]> {
  for (let i = 0; i < linkCount(network); i++) {
    const link = linkAt(network, i)
    yield [...endCells(link), ...LINK_FACTS.map((field) => field.of(link))]
  }
}

export const linkTable = (network: Network): Iterable<string> =>
  csvChunks([...END_COLUMNS, ...LINK_FACTS.map((field) => field.name)], rowsOf(network))
