import type { NetworkSummary } from '#shared/network.ts'
import { summarise } from '../../network/describe.ts'
import { openInput } from './open.ts'
import { networkFrom, type ReadContext } from './read.ts'
import { checkNetworkOutput, writeNetwork } from './write-network.ts'

export async function exportFile(
  { file, out }: { file: string; out: string },
  context: ReadContext
): Promise<NetworkSummary> {
  const input = await openInput(file)
  await checkNetworkOutput(out, [input])
  const { network, model } = await networkFrom(input, context)
  await writeNetwork(out, network, model && (await import('../../exchange/model.ts')).encodeModel(model))
  return summarise(network)
}
