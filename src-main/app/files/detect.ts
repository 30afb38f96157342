import type { BackendChoice } from '#shared/backends.ts'
import type { Period } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import { Detector, type Detection } from '../../detect/detector.ts'
import { NO_PACK } from '../../detect/knowledge.ts'
import { csvChunks } from '../../exchange/csv.ts'
import type { Sink } from '../../readers/reader.ts'
import { findingsJson } from '../../report/lists.ts'
import { conclude } from '../detection.ts'
import { stretches } from '../progress.ts'
import { readPack } from './knowledge.ts'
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
  /** Where to write the findings under the threshold. */
  under?: string
  period?: Period
  budget?: number
  /** A pack's file, or false for no pack. */
  knowledge?: string | false
  slice?: boolean
  backend?: BackendChoice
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
  { files, baseline, out, scores, under, period, budget, knowledge, slice = true, backend = 'auto' }: DetectFiles,
  context: ReadContext
): Promise<{ events: number; findings: Finding[]; under: number; notice?: string | null }> {
  const inputs = await openInputs(files)
  const all = [await openInput(baseline), ...inputs]
  if (knowledge) all.push(await openInput(knowledge))
  await checkOutputs(
    [out, scores, under].filter((path) => path !== undefined),
    all
  )
  const pack = knowledge === false ? NO_PACK : knowledge ? await readPack(all.at(-1)!) : undefined

  refuseLearned(inputs, EVENTS_ONLY)

  const bytes = inputs.reduce((sum, input) => sum + input.bytes, 0)
  const [ofBaseline, ofFiles, ofJudging] = stretches(context.onProgress, [all[0].bytes, bytes, bytes / 2])
  const { network, model } = await networkFrom(all[0], { ...context, onProgress: ofBaseline })
  const newTaker = (): Taker & { detector: Detector; begun: DataFile[] } => {
    const detector = new Detector(network, { keepScores: scores !== undefined, budget, pack })
    const begun: DataFile[] = []
    const check: Sink['event'] = (event, repeat) =>
      (!period || isWithin(period, event.time)) && detector.event(event, repeat)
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
  const detection = slice
    ? await conclude(taker.detector, { network, model, backend }, ofJudging)
    : { ...taker.detector.finish(), notice: null }
  if (period && !detection.events) throw emptyPeriod(inputs, read)

  if (scores !== undefined)
    await writeOutput(scores, csvChunks(['record', 'score', 'finding'], scoreRows(detection, read, taker.begun)))
  const findings = detection.findings.filter(({ queued }) => queued)
  const rest = detection.findings.slice(findings.length)
  if (under !== undefined) await writeOutput(under, [findingsJson(rest)])
  await writeOutput(out, [findingsJson(findings)])
  return { events: detection.events, findings, under: rest.length, notice: detection.notice }
}
