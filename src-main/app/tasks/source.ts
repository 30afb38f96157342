import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Replies, Request } from '#shared/api.ts'
import type { ReadSettings } from '#shared/workspace.ts'
import { summarise } from '../../network/describe.ts'
import { packNetwork } from '../../store/networks.ts'
import { addSource, refuseRepeatedSource } from '../../store/sources.ts'
import { suggestedPeriod } from '../../store/suggested-period.ts'
import { transfer } from '../../tinet/transfer.ts'
import { openInput } from '../files/open.ts'
import { networkFrom, networkFromPackage } from '../files/read.ts'
import { stretch } from '../progress.ts'
import { receptionOf, refuseUnsigned, refuseUnwelcome } from '../transfer/reception.ts'
import { copyToScratch } from './copy.ts'
import { groundworkFor } from './groundwork.ts'
import { store, type Task } from './task.ts'

interface SourceFile {
  path: string
  times: ReadSettings
}

export async function previewSource(
  { path, times }: SourceFile,
  { workspace, scratch, onProgress }: Task
): Promise<Replies['sources.preview']> {
  const { network, receipt, signer } = await networkFrom(await openInput(path), {
    times,
    scratch,
    onProgress: stretch(onProgress, 0, 0.6)
  })
  const period = suggestedPeriod(workspace)
  const fit =
    period &&
    transfer({
      ...(await workspace.read(() => groundworkFor(workspace, period)).jobOf()),
      sources: [{ name: basename(path), network }],
      onProgress: stretch(onProgress, 0.6, 1)
    }).summary
  const reception = signer ? workspace.read(() => receptionOf(workspace, signer, network)) : null
  return { receipt, network: summarise(network), fit, reception }
}

export async function addSourceFile(
  {
    path,
    times,
    name,
    acceptUnsigned,
    acceptOlder
  }: SourceFile & Pick<Request<'sources.add'>, 'name' | 'acceptUnsigned' | 'acceptOlder'>,
  task: Task
): Promise<Replies['sources.add']> {
  const { workspace, scratch, onProgress } = task
  const file = basename(path)
  const input = await openInput(path)
  const { copy, copied } = await copyToScratch(input, scratch, stretch(onProgress, 0, 0.3))
  refuseRepeatedSource(workspace, path, copy.sha256, input.isPackage ? undefined : (name ?? file))
  const {
    network,
    receipt,
    signer = null
  } = input.isPackage
    ? networkFromPackage(gunzipSync(await readFile(copy.path)), path)
    : await networkFrom(copied, { times, scratch, onProgress: stretch(onProgress, 0.3, 1) })
  if (!signer && !acceptUnsigned) refuseUnsigned(path)
  const packed = packNetwork(network)
  return store(task, () => {
    const reception = signer && receptionOf(workspace, signer, network)
    if (reception) refuseUnwelcome(workspace, path, reception, acceptOlder)
    const called = name ?? (signer ? `${signer.vendor} ${signer.product}` : file)
    const source = addSource(workspace, { name: called, file, copy, receipt, network: packed, signer })
    return { ...source, change: reception?.change ?? null }
  })
}
