// One table of the formats in which a network can leave Plumbline.
import { InputError } from '#shared/errors.ts'
import type { Network } from '../network/network.ts'
import { cytoscape } from './cytoscape.ts'
import { gexf } from './gexf.ts'
import { graphml } from './graphml.ts'
import { linkTable } from './link-table.ts'
import { nodeLink } from './node-link.ts'
import { encodeNetwork } from './plnet.ts'

type Chunks = Iterable<string | Uint8Array>

const CHUNK_LENGTH = 2 ** 16

/** A write for each line would cost more than making the line. */
function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = ''
  for (const piece of pieces) {
    chunk += piece
    if (chunk.length < CHUNK_LENGTH) continue
    yield chunk
    chunk = ''
  }
  if (chunk) yield chunk
}

const FORMATS: Record<string, (network: Network, model?: Uint8Array) => Chunks> = {
  '.plnet': (network, model) => [encodeNetwork(network, model)],
  '.csv': linkTable,
  '.graphml': (network) => inChunks(graphml(network)),
  '.gexf': (network) => inChunks(gexf(network)),
  '.cyjs': (network) => inChunks(cytoscape(network)),
  '.json': (network) => inChunks(nodeLink(network))
}

export const EXPORT_ENDINGS = Object.keys(FORMATS)

/** The chunks of the file, in the format that the path's ending names. Only a .plnet carries `model`. */
export function exportNetwork(network: Network, path: string, model?: Uint8Array): Chunks {
  const ending = EXPORT_ENDINGS.find((known) => path.toLowerCase().endsWith(known))
  if (!ending) {
    throw new InputError({
      file: path,
      cause: 'Its ending names no format that Plumbline writes.',
      remedy: `End the name in one of ${EXPORT_ENDINGS.join(', ')}.`
    })
  }
  return FORMATS[ending](network, model)
}
