import { basename } from 'node:path'
import type { Replies } from '#shared/api.ts'
import type { Source, ReadSettings } from '#shared/workspace.ts'
import { summarise } from '../../network/describe.ts'
import { packNetwork } from '../../store/networks.ts'
import { addSource, refuseRepeatedSource } from '../../store/sources.ts'
import { suggestedPeriod } from '../../store/suggested-period.ts'
import { transfer } from '../../tinet/transfer.ts'
import { openInput } from '../files/open.ts'
import { networkFrom } from '../files/read.ts'
import { stretch } from '../progress.ts'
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
  const { network, receipt } = await networkFrom(await openInput(path), {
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
  return { receipt, network: summarise(network), fit }
}

export async function addSourceFile(
  { path, times, name }: SourceFile & { name: string },
  task: Task
): Promise<Replies['sources.add']> {
  const { workspace, onProgress } = task
  const { copy, copied } = await copyToScratch(await openInput(path), task.scratch, stretch(onProgress, 0, 0.3))
  refuseRepeatedSource(workspace, path, name, copy.sha256)
  const { network, receipt } = await networkFrom(copied, {
    times,
    scratch: task.scratch,
    onProgress: stretch(onProgress, 0.3, 1)
  })
  const packed = packNetwork(network)
  return store(task, (): Source => addSource(workspace, { name, file: basename(path), copy, receipt, network: packed }))
}
