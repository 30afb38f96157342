import type { BackendChoice } from '#shared/backends.ts'
import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import type { Trace } from '#shared/signals.ts'
import { Detector, numbered, type Outcome } from '../../detect/detector.ts'
import { NO_PACK } from '../../detect/knowledge.ts'
import { csvChunks } from '../../exchange/csv.ts'
import { linkCount, type Network } from '../../network/network.ts'
import type { Sink } from '../../readers/reader.ts'
import { findingsJson } from '../../report/lists.ts'
import { withoutSignals } from '../../signals/as-network.ts'
import type { SignalDetection } from '../../signals/detect.ts'
import { conclude } from '../detection.ts'
import { stretches } from '../progress.ts'
import { readPack } from './knowledge.ts'
import { openInput, openInputs, type InputFile } from './open.ts'
import {
  about,
  emptyPeriod,
  eventSink,
  isWithin,
  networkFrom,
  readInputs,
  refuseLearned,
  type ReadContext
} from './read.ts'
import type { DataFile, ReadFile, Taker } from './together.ts'
import { timesByRecord, tracesWithin } from './traces.ts'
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

type OutcomeOf = (record: number) => Outcome

/** Records are numbered on from one file into the next. */
function* scoreRows(read: ReadFile[], outcomesOf: (file: ReadFile) => OutcomeOf): Generator<(number | null)[]> {
  let number = 0
  for (const file of read) {
    const outcomeOf = outcomesOf(file)
    for (let record = 1; record <= file.reading.records; record++) {
      const { score, finding } = outcomeOf(record)
      yield [++number, score, finding]
    }
  }
}

class Checking implements Taker {
  readonly detector: Detector
  readonly begun: DataFile[] = []
  readonly traces = new Map<DataFile, Trace[]>()
  readonly #period: Period | undefined

  constructor(detector: Detector, period?: Period) {
    this.detector = detector
    this.#period = period
  }

  sinkFor(file: DataFile): Sink {
    const [detector, period] = [this.detector, this.#period]
    const check: Sink['event'] = (event, repeat) =>
      (!period || isWithin(period, event.time)) && detector.event(event, repeat)
    this.begun.push(file)
    detector.beginFile(file.name)
    return {
      ...eventSink(file, check, EVENTS_ONLY),
      signals: (traces) => void this.traces.set(file, tracesWithin(traces, period)),
      wantsDetails: true
    }
  }
}

async function checkSignals(
  { signals }: Network,
  traces: Trace[],
  inputs: InputFile[],
  budget?: number
): Promise<SignalDetection | undefined> {
  if (!traces.length) return undefined
  const { detectSignals } = await import('../../signals/detect.ts')
  return about(inputs, () => {
    if (signals) return detectSignals(signals, traces, { budget })
    throw new InputError({
      cause: 'These are signals, and the baseline has none.',
      remedy: 'Learn the baseline from sensor history too.'
    })
  })
}

export interface Detected {
  events: number
  findings: Finding[]
  under: number
  notice: string | null
  signals?: Pick<SignalDetection, 'rows' | 'unknown' | 'absent'>
}

export async function detectFiles(
  { files, baseline, out, scores, under, period, budget, knowledge, slice = true, backend = 'auto' }: DetectFiles,
  context: ReadContext
): Promise<Detected> {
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
  const known = withoutSignals(network)
  const newTaker = (): Checking =>
    new Checking(new Detector(known, { keepScores: scores !== undefined, budget, pack }), period)
  const { taker, read } = await readInputs(inputs, newTaker, { ...context, onProgress: ofFiles }, network)
  const ofEvents = slice
    ? await conclude(taker.detector, { network: known, model, backend }, ofJudging)
    : { ...taker.detector.finish(), notice: null }
  if (ofEvents.events && network.signals && !linkCount(known))
    throw new InputError({
      file: baseline,
      cause: 'This baseline has only signals, so it cannot tell which events are normal.',
      remedy: 'Learn the baseline from logs or captures too.'
    })
  const ofSignals = await checkSignals(network, [...taker.traces.values()].flat(), inputs, budget)
  if (period && !ofEvents.events && !ofSignals) throw emptyPeriod(inputs, read)

  const ranked = numbered([...ofEvents.findings, ...(ofSignals?.findings ?? [])])
  const outcomesOf = ({ file, reading }: ReadFile): OutcomeOf => {
    const traces = taker.traces.get(file)
    if (!traces) return ofEvents.outcomeOf.bind(null, taker.begun.indexOf(file))
    const times = timesByRecord(traces, reading.records)
    return (record) => {
      const outcome = Number.isNaN(times[record]) ? undefined : ofSignals!.outcomeAt(times[record])
      return { score: outcome?.score ?? 0, finding: outcome?.finding?.id ?? null }
    }
  }
  if (scores !== undefined)
    await writeOutput(scores, csvChunks(['record', 'score', 'finding'], scoreRows(read, outcomesOf)))
  const findings = ranked.filter(({ queued }) => queued)
  const rest = ranked.slice(findings.length)
  if (under !== undefined) await writeOutput(under, [findingsJson(rest)])
  await writeOutput(out, [findingsJson(findings)])
  return { events: ofEvents.events, findings, under: rest.length, notice: ofEvents.notice, signals: ofSignals }
}
