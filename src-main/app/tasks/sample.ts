import { createWriteStream, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import tar from 'tar-stream'
import { DEMO_APPROVER } from '#shared/people.ts'
import type { Delivery } from '#shared/workspace.ts'
import { simulatedPlant, type SimulatedFile } from '../../sample/plant.ts'
import { isWorkspace, Workspace } from '../../store/workspace.ts'
import { stretch } from '../progress.ts'
import { importFiles } from './import.ts'
import { addSourceFile } from './source.ts'
import type { Task } from './task.ts'

const SIMULATING = { stage: 'Simulating the plant', fraction: 0 }

function writeToScratch({ scratch }: Task, { name, csv }: SimulatedFile): string {
  mkdirSync(scratch, { recursive: true })
  writeFileSync(join(scratch, name), csv)
  return join(scratch, name)
}

/** A source is one file. */
async function packInScratch({ scratch }: Task, files: SimulatedFile[]): Promise<string> {
  const path = join(scratch, files[0].name.replace(/csv$/, 'tar'))
  const archive = tar.pack()
  for (const { name, csv } of files) archive.entry({ name, mtime: new Date(0) }, csv)
  archive.finalize()
  await pipeline(archive, createWriteStream(path))
  return path
}

/** Builds it aside and moves it to `folder` when it is whole. */
export async function createSample({ folder }: { folder: string }, task: Task): Promise<null> {
  const { door, scratch, onProgress } = task
  onProgress(SIMULATING)
  const { site, sourceName, files, signalFiles } = simulatedPlant()
  const times = { timeZone: site.timeZone }
  const workspace = Workspace.create(join(scratch, 'workspace'), door, site, DEMO_APPROVER)
  const step = (from: number, to: number): Task => ({
    door,
    scratch,
    workspace,
    onProgress: stretch(onProgress, from, to),
    commit() {}
  })
  try {
    const path = [files.young, signalFiles.young].map((file) => writeToScratch(task, file))
    await importFiles({ path, given: times, simulated: true }, step(0.2, 0.4))
    await addSourceFile(
      { path: await packInScratch(task, [files.vendor, signalFiles.vendor]), times, name: sourceName },
      step(0.4, 1)
    )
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
  const { site, files, signalFiles } = simulatedPlant()
  const path = [files.nextDay, signalFiles.nextDay].map((file) => writeToScratch(task, file))
  return importFiles({ path, given: { timeZone: site.timeZone }, simulated: true }, task)
}
