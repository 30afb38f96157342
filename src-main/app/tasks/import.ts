import { basename } from 'node:path'
import type { Import, TimeSettings } from '#shared/workspace.ts'
import { Learner } from '../../network/learner.ts'
import { addImport, refuseRepeatedImport } from '../../store/imports.ts'
import { openInput, readEvents, receiptOf } from '../files/read.ts'
import { stretch } from '../progress.ts'
import { copyToScratch } from './copy.ts'
import { store, type Task } from './task.ts'

export async function importFile(
  { path, times, simulated = false }: { path: string; times: TimeSettings; simulated?: boolean },
  task: Task
): Promise<Import> {
  const { workspace, onProgress } = task
  const { copy, copied } = await copyToScratch(await openInput(path), task.scratch, stretch(onProgress, 0, 0.3))
  refuseRepeatedImport(workspace, path, copy.sha256)

  const learner = new Learner()
  const reading = await readEvents(
    copied,
    (event) => learner.event(event),
    { times, onProgress: stretch(onProgress, 0.3, 1) },
    "Import a file of this site's events, or add this one as a source."
  )
  const receipt = receiptOf(reading, learner.finish())
  return store(task, () => addImport(workspace, { file: basename(path), copy, times, simulated, receipt, learner }))
}
