// The site's knowledge pack, from and to a file.
import { resolve } from 'node:path'
import type { Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { DetectionSettings } from '#shared/findings.ts'
import { encodePack } from '../../exchange/knowledge-pack.ts'
import { appendAudit } from '../../store/audit.ts'
import { detectionSettings, packName, packOf, setPack } from '../../store/settings.ts'
import { readPack } from '../files/knowledge.ts'
import { openInput } from '../files/open.ts'
import { checkOutputs, writeOutput } from '../files/write.ts'
import { store, type Task } from './task.ts'

export async function loadPack({ path }: Request<'settings.loadPack'>, task: Task): Promise<DetectionSettings> {
  const input = await openInput(path)
  if (input.contents)
    throw new InputError({ file: path, cause: 'This is a folder.', remedy: "Choose the pack's file." })
  const pack = await readPack(input)
  await store(task, () => setPack(task.workspace, pack))
  return detectionSettings(task.workspace)
}

export async function savePack({ path }: Request<'settings.savePack'>, task: Task): Promise<null> {
  const pack = packOf(task.workspace)
  await checkOutputs([path], [])
  task.commit()
  await writeOutput(path, [encodePack(pack)])
  const detail = `Knowledge pack ${packName(pack)} to ${resolve(path)}`
  await store(task, () => appendAudit(task.workspace, { category: 'settings', type: 'exported', detail }))
  return null
}
