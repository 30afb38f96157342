import { exportNetwork } from '../../exchange/export.ts'
import { NetworkBuilder } from '../../network/builder.ts'
import { NO_EXPOSURE, type Network } from '../../network/network.ts'
import { checkOutputs, writeOutput } from './write.ts'
import type { InputFile } from './open.ts'

/** Also refuses an ending that names no format, by exporting nothing to it. */
export async function checkNetworkOutput(path: string, inputs: InputFile[]): Promise<void> {
  await checkOutputs([path], inputs)
  exportNetwork(new NetworkBuilder().build(NO_EXPOSURE), path)
}

/** In the format that the ending names. */
export const writeNetwork = (path: string, network: Network, model?: Uint8Array): Promise<void> =>
  writeOutput(path, exportNetwork(network, path, model))
