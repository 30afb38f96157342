import { basename } from 'node:path'
import type { Period } from '#shared/events.ts'
import type { TransferMethod, TransferSummary } from '#shared/transfer.ts'
import { transfer } from '../../tinet/transfer.ts'
import { stretch } from '../progress.ts'
import { networkFrom, openInput, openInputs, progressByFile, type ReadContext } from './read.ts'
import { checkNetworkOutput, writeNetwork } from './write-network.ts'

export interface TransferFiles {
  sources: string[]
  target: string
  out: string
  /** Of the target. */
  period?: Period
  method?: TransferMethod
  seed?: number
}

export async function transferFiles(
  { out, period, method, seed, ...files }: TransferFiles,
  context: ReadContext
): Promise<TransferSummary> {
  const sourceInputs = await openInputs(files.sources)
  const inputs = [await openInput(files.target), ...sourceInputs]
  await checkNetworkOutput(out, inputs)

  const [ofTarget, ...ofSources] = progressByFile(stretch(context.onProgress, 0, 0.5), inputs)
  const target = (await networkFrom(inputs[0], { ...context, onProgress: ofTarget }, period)).network
  const sources = []
  const namesDiffer = new Set(files.sources.map((path) => basename(path))).size === files.sources.length
  for (const [i, input] of sourceInputs.entries()) {
    const { network } = await networkFrom(input, { ...context, onProgress: ofSources[i] })
    sources.push({ name: namesDiffer ? basename(input.path) : input.path, network })
  }

  const { network, summary } = transfer({
    sources,
    target,
    method,
    seed,
    onProgress: stretch(context.onProgress, 0.5, 1)
  })
  await writeNetwork(out, network)
  return summary
}
