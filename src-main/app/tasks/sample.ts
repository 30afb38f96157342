import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Delivery } from '#shared/workspace.ts'
import { simulatedPlant } from '../../sample/plant.ts'
import { isWorkspace, Workspace } from '../../store/workspace.ts'
import { stretch } from '../progress.ts'
import { importFiles } from './import.ts'
import { addSourceFile } from './source.ts'
import type { Task } from './task.ts'

const SIMULATING = { stage: 'Simulating the plant', fraction: 0 }

function writeToScratch({ scratch }: Task, { name, csv }: { name: string; csv: string }): string {
  mkdirSync(scratch, { recursive: true })
  writeFileSync(join(scratch, name), csv)
  return join(scratch, name)
}

/** Builds it aside and moves it to `folder` when it is whole. */
export async function createSample({ folder }: { folder: string }, task: Task): Promise<null> {
  const { door, scratch, onProgress } = task
  onProgress(SIMULATING)
  const { site, sourceName, files } = simulatedPlant()
  const times = { timeZone: site.timeZone }
  const workspace = Workspace.create(join(scratch, 'workspace'), door, site, '')
  const step = (from: number, to: number): Task => ({
    door,
    scratch,
    workspace,
    onProgress: stretch(onProgress, from, to),
    commit() {}
  })
  try {
    await importFiles({ path: writeToScratch(task, files.young), given: times, simulated: true }, step(0.2, 0.4))
    await addSourceFile({ path: writeToScratch(task, files.vendor), times, name: sourceName }, step(0.4, 1))
  } finally {
    workspace.close()
  }
  task.commit()
  // Another program may have made it meanwhile.
  if (!isWorkspace(folder)) renameSync(workspace.folder, folder)
  return null
}

export function importNextDay(_: object, task: Task): Promise<Delivery> {
  task.onProgress(SIMULATING)
  const { site, files } = simulatedPlant()
  return importFiles(
    { path: writeToScratch(task, files.nextDay), given: { timeZone: site.timeZone }, simulated: true },
    task
  )
}
