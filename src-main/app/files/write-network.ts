import { extname } from 'node:path'
import { exportNetwork } from '../../exchange/export.ts'
import { encodeNetwork } from '../../exchange/plnet.ts'
import { NetworkBuilder } from '../../network/builder.ts'
import { NO_EXPOSURE, type Network } from '../../network/network.ts'
import { checkOutputs, writeOutput } from './write.ts'
import type { Input } from './read.ts'

/** Also refuses an ending that names no format, by exporting nothing to it. */
export async function checkNetworkOutput(path: string, inputs: Input[]): Promise<void> {
  await checkOutputs([path], inputs)
  if (extname(path)) exportNetwork(new NetworkBuilder().build(NO_EXPOSURE), path)
}

/** In the format that the ending names, or as a .plnet where there is none. */
export const writeNetwork = (path: string, network: Network): Promise<void> =>
  writeOutput(path, extname(path) ? exportNetwork(network, path) : [encodeNetwork(network)])
