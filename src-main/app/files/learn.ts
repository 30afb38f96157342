import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import type { NetworkSummary } from '#shared/network.ts'
import { summarise } from '../../network/describe.ts'
import { openInputs } from './open.ts'
import { learnFrom, type ReadContext } from './read.ts'
import { checkNetworkOutput, writeNetwork } from './write-network.ts'

export async function learnFiles(
  { files, out, period }: { files: string[]; out: string; period?: Period },
  context: ReadContext
): Promise<NetworkSummary> {
  const inputs = await openInputs(files)
  const learned = inputs.find((input) => input.isPlnet)
  if (learned) {
    throw new InputError({
      file: learned.shownAs,
      cause: 'This is a learned network, which no longer holds its events.',
      remedy: 'Give the data files that it was learned from, or use it as the source of a transfer.'
    })
  }
  await checkNetworkOutput(out, inputs)
  const { network } = await learnFrom(inputs, context, period)
  await writeNetwork(out, network)
  return summarise(network)
}
