import { basename } from 'node:path'
import type { Period } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import { Detector } from '../../detect/detector.ts'
import { csvChunks } from '../../exchange/csv.ts'
import type { Reading } from '../../readers/reader.ts'
import { findingsJson } from '../../report/lists.ts'
import {
  emptyPeriod,
  isWithin,
  networkFrom,
  openInput,
  openInputs,
  progressByFile,
  readEvents,
  type ReadContext
} from './read.ts'
import { checkOutputs, writeOutput } from './write.ts'

export interface DetectFiles {
  files: string[]
  baseline: string
  out: string
  scores?: string
  period?: Period
}

/** Records are numbered on from one file into the next. */
function* scoreRows(detection: ReturnType<Detector['finish']>, readings: Reading[]): Generator<(number | null)[]> {
  let number = 0
  for (const [file, { records }] of readings.entries()) {
    for (let record = 1; record <= records; record++) {
      const { score, finding } = detection.outcomeOf(file, record)
      yield [++number, score, finding]
    }
  }
}

export async function detectFiles(
  { files, baseline, out, scores, period }: DetectFiles,
  context: ReadContext
): Promise<{ events: number; findings: Finding[] }> {
  const inputs = await openInputs(files)
  const all = [await openInput(baseline), ...inputs]
  await checkOutputs(scores === undefined ? [out] : [out, scores], all)

  const [ofBaseline, ...ofFiles] = progressByFile(context.onProgress, all)
  const { network } = await networkFrom(all[0], { ...context, onProgress: ofBaseline })
  const detector = new Detector(network, { keepScores: scores !== undefined })
  const readings: Reading[] = []
  const namesDiffer = new Set(files.map((path) => basename(path))).size === files.length
  for (const [i, input] of inputs.entries()) {
    detector.beginFile(namesDiffer ? basename(input.path) : input.path)
    readings.push(
      await readEvents(
        input,
        (event) => (!period || isWithin(period, event.time)) && detector.event(event),
        { ...context, onProgress: ofFiles[i] },
        'Give the files of events to check. A network can serve as the baseline.'
      )
    )
  }
  const detection = detector.finish()
  if (period && !detection.events) throw emptyPeriod(files.join(', '), readings)

  if (scores !== undefined)
    await writeOutput(scores, csvChunks(['record', 'score', 'finding'], scoreRows(detection, readings)))
  await writeOutput(out, [findingsJson(detection.findings)])
  return { events: detection.events, findings: detection.findings }
}
