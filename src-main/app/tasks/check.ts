import type { Replies } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { PlantEvent } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import { Detector, type Detection } from '../../detect/detector.ts'
import { HOUR } from '../../network/buckets.ts'
import type { Network } from '../../network/network.ts'
import type { Sink } from '../../readers/reader.ts'
import { appendAudit } from '../../store/audit.ts'
import { baselineInForce, baselineNetworkId } from '../../store/baselines.ts'
import { listUnchecked, markChecked, type Unchecked } from '../../store/checks.ts'
import { addFinding } from '../../store/findings.ts'
import { loadNetwork } from '../../store/networks.ts'
import { eventSink } from '../files/read.ts'
import { replay, type DataFile } from '../files/together.ts'
import { keptFile, RESTORE } from '../imports/kept.ts'
import { store, type Task } from './task.ts'

async function detectIn(unchecked: Unchecked[], known: Network, { workspace, onProgress }: Task): Promise<Detection> {
  const detector = new Detector(known, {})
  const parts = unchecked.map((part) => ({ ...part, file: keptFile(workspace.folder, part), replayed: 0 }))
  const sinkFor = (file: DataFile): Sink => {
    const part = parts.find((one) => one.file === file)!
    const check = (event: PlantEvent): void => {
      if (!part.hours.has(Math.floor(event.time / HOUR))) return
      part.replayed++
      detector.event(event)
    }
    detector.beginFile(file.name)
    return { ...eventSink(file, check, RESTORE), wantsDetails: true }
  }
  await replay(parts, { sinkFor }, { known, onProgress })
  const changed = parts.find(({ replayed, events }) => replayed !== events)
  if (!changed) return detector.finish()
  const { file, replayed, events } = changed
  throw new InputError({
    file: file.path,
    cause: `The kept copy of ${file.name} gives ${counted(replayed, 'event')} to check, but gave ${events} when it was imported.`,
    remedy: RESTORE
  })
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

  const detection = await detectIn(unchecked, loadNetwork(workspace, baselineNetworkId(workspace, baseline)), task)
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
