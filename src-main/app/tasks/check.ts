import { existsSync } from 'node:fs'
import type { Replies } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { PlantEvent } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import type { OnProgress } from '#shared/progress.ts'
import { Detector } from '../../detect/detector.ts'
import { HOUR } from '../../network/buckets.ts'
import { appendAudit } from '../../store/audit.ts'
import { baselineInForce, baselineNetworkId } from '../../store/baselines.ts'
import { listUnchecked, markChecked, type Unchecked } from '../../store/checks.ts'
import { addFinding } from '../../store/findings.ts'
import { keptInput } from '../../store/inputs.ts'
import { loadNetwork } from '../../store/networks.ts'
import { openInput, progressByFile, readEvents } from '../files/read.ts'
import { store, type Task } from './task.ts'

async function replay(
  path: string,
  { file, times, hours, events }: Unchecked,
  detector: Detector,
  onProgress: OnProgress
): Promise<void> {
  const remedy = "Restore it from a backup of the workspace's folder."
  const lost = (how: string): InputError =>
    new InputError({ file: path, cause: `The kept copy of ${file} ${how}.`, remedy })
  if (!existsSync(path)) throw lost('is missing')

  let replayed = 0
  const check = (event: PlantEvent): void => {
    if (!hours.has(Math.floor(event.time / HOUR))) return
    replayed++
    detector.event(event)
  }
  detector.beginFile(file)
  await readEvents(await openInput(path, file), check, { times, onProgress }, remedy)
  if (replayed !== events)
    throw lost(`gives ${counted(replayed, 'event')} to check, but gave ${events} when it was imported`)
}

export async function checkImports(_: object, task: Task): Promise<Replies['findings.check']> {
  const { workspace } = task
  const { baseline, unchecked } = workspace.read(() => ({
    baseline: baselineInForce(workspace),
    unchecked: listUnchecked(workspace)
  }))
  if (baseline === null)
    throw new InputError({
      cause: 'There is no baseline to check against.',
      remedy: 'Make a proposal and approve it first.'
    })
  if (!unchecked.length) return { events: 0, newFindings: 0 }

  const detector = new Detector(loadNetwork(workspace, baselineNetworkId(workspace, baseline)), {})
  const progress = progressByFile(task.onProgress, unchecked)
  for (const [i, part] of unchecked.entries())
    await replay(keptInput(workspace.folder, part.sha256), part, detector, progress[i])
  const detection = detector.finish()
  const { events, findings } = detection

  return store(task, () => {
    markChecked(workspace, unchecked, baseline)
    for (const finding of findings) addFinding(workspace, baseline, finding, detection.brokenLinksOf(finding.id))
    const files = unchecked.map(({ file }) => file).join(', ')
    const detail = `${counted(events, 'event')} of ${files}: ${counted(findings.length, 'finding')}`
    appendAudit(workspace, { category: 'baseline', type: 'checked against', subject: baseline, detail })
    return { events, newFindings: findings.length }
  })
}
