import type { Period } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import { Detector, type Detection } from '../../detect/detector.ts'
import { csvChunks } from '../../exchange/csv.ts'
import type { Sink } from '../../readers/reader.ts'
import { findingsJson } from '../../report/lists.ts'
import { stretches } from '../progress.ts'
import { openInput, openInputs } from './open.ts'
import { emptyPeriod, eventSink, isWithin, networkFrom, readInputs, refuseLearned, type ReadContext } from './read.ts'
import type { DataFile, ReadFile, Taker } from './together.ts'
import { checkOutputs, writeOutput } from './write.ts'

const EVENTS_ONLY = 'Give the files of events to check. A network can serve as the baseline.'

export interface DetectFiles {
  files: string[]
  baseline: string
  out: string
  scores?: string
  period?: Period
}

/** Records are numbered on from one file into the next. */
function* scoreRows(detection: Detection, read: ReadFile[], begun: DataFile[]): Generator<(number | null)[]> {
  let number = 0
  for (const { file, reading } of read) {
    const index = begun.indexOf(file)
    for (let record = 1; record <= reading.records; record++) {
      const { score, finding } = detection.outcomeOf(index, record)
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

  refuseLearned(inputs, EVENTS_ONLY)

  const bytes = inputs.reduce((sum, input) => sum + input.bytes, 0)
  const [ofBaseline, ofFiles] = stretches(context.onProgress, [all[0].bytes, bytes])
  const { network } = await networkFrom(all[0], { ...context, onProgress: ofBaseline })
  const newTaker = (): Taker & { detector: Detector; begun: DataFile[] } => {
    const detector = new Detector(network, { keepScores: scores !== undefined })
    const begun: DataFile[] = []
    const check: Sink['event'] = (event) => (!period || isWithin(period, event.time)) && detector.event(event)
    return {
      detector,
      begun,
      sinkFor(file) {
        begun.push(file)
        detector.beginFile(file.name)
        return { ...eventSink(file, check, EVENTS_ONLY), wantsDetails: true }
      }
    }
  }
  const { taker, read } = await readInputs(inputs, newTaker, { ...context, onProgress: ofFiles }, network)
  const detection = taker.detector.finish()
  if (period && !detection.events) throw emptyPeriod(inputs, read)

  if (scores !== undefined)
    await writeOutput(scores, csvChunks(['record', 'score', 'finding'], scoreRows(detection, read, taker.begun)))
  await writeOutput(out, [findingsJson(detection.findings)])
  return { events: detection.events, findings: detection.findings }
}
