// From files, folders and archives to networks and receipts, for the file commands and the workspace alike.
import { readFile as readBytes } from 'node:fs/promises'
import { basename } from 'node:path'
import { InputError, type Problem } from '#shared/errors.ts'
import type { Period, Receipt } from '#shared/events.ts'
import type { Signer } from '#shared/packages.ts'
import type { OnProgress } from '#shared/progress.ts'
import type { SignalMethod, Trace } from '#shared/signals.ts'
import type { ReadSettings } from '#shared/workspace.ts'
import { verifyPackage } from '../../exchange/package.ts'
import { decodePlnet } from '../../exchange/plnet.ts'
import { Learner } from '../../network/learner.ts'
import { linkCount, type Network } from '../../network/network.ts'
import type { Reading, Sink } from '../../readers/reader.ts'
import { withoutSignals, withSignals } from '../../signals/as-network.ts'
import type { SliceModel } from '../../slice/slice.ts'
import { stretch } from '../progress.ts'
import { gather, nothingUsable, withScratch } from './gather.ts'
import type { InputFile } from './open.ts'
import { readingOfPlnet, receiptOf, receiptOfAll } from './receipts.ts'
import { shelfIn } from './shelf.ts'
import { readPlain, readTogether, type ReadFile, type Taker } from './together.ts'
import { tracesWithin } from './traces.ts'

/** The share of the progress bar for unpacking. */
export const OPENING = 0.05

export interface ReadContext {
  times: ReadSettings
  onProgress: OnProgress
  /** Where archives are unpacked, if not in the system's temporary folder. */
  scratch?: string
  /** Hear of each file once all are read. */
  onReading?: (file: string, reading: Reading) => void
  onRefused?: (problem: Problem) => void
  /** How signals are learned. */
  signalMethod?: SignalMethod
}

export async function readInto(sink: Sink, input: InputFile, context: ReadContext): Promise<Reading> {
  const reading = await readPlain(sink, input, context.times, context.onProgress)
  context.onReading?.(input.shownAs, reading)
  return reading
}

/** Reads all that the inputs hold as one log. It is refused only if no file is usable. */
export function readInputs<T extends Taker>(
  inputs: InputFile[],
  newTaker: () => T,
  context: ReadContext,
  known?: Network
): Promise<{ taker: T; read: ReadFile[]; refused: Problem[] }> {
  return withScratch(context.scratch, async (scratch) => {
    const found = await gather(inputs, scratch, stretch(context.onProgress, 0, OPENING))
    const files = found.files.map((file) => ({ ...file, settings: context.times }))
    const all = await readTogether(files, newTaker, {
      scratch,
      known,
      onProgress: stretch(context.onProgress, OPENING, 1)
    })
    const refused = [...found.refused, ...all.refused]
    if (!all.read.length) throw nothingUsable(inputs, refused)
    for (const { file, reading } of all.read) context.onReading?.(file.shownAs, reading)
    for (const problem of refused) context.onRefused?.(problem)
    return { ...all, refused }
  })
}

const notEvents = (file: string, what: string, remedy: string): InputError =>
  new InputError({ file, cause: `This is ${what}, not events with their times.`, remedy })

export function refuseLearned(inputs: InputFile[], remedy: string): void {
  const learned = inputs.find(({ isPlnet }) => isPlnet)
  if (learned) throw notEvents(learned.shownAs, 'a learned network', remedy)
}

/** For a file that must hold events. `remedy` says what to do with one that holds a network. */
export const eventSink = ({ shownAs }: { shownAs: string }, event: Sink['event'], remedy: string): Sink => ({
  event,
  link() {
    throw notEvents(shownAs, 'a network or a link table with no time column', remedy)
  }
})

export const isWithin = (period: Period, time: number): boolean => time >= period.from && time < period.until

export const emptyPeriod = (inputs: InputFile[], read: ReadFile[]): InputError => {
  const times = read.flatMap(({ reading }) => [reading.first, reading.last]).sort()
  return new InputError({
    file: inputs.map(({ shownAs }) => shownAs).join(', '),
    cause: `No event lies in the chosen period. The records run from ${times[0]} to ${times.at(-1)}.`,
    remedy: 'Choose a period that overlaps them.'
  })
}

/** One network from all the files, or from their events in `period`. */
export async function learnFrom(
  inputs: InputFile[],
  context: ReadContext,
  period?: Period
): Promise<{ network: Network; receipt: Receipt }> {
  const remedy = 'Leave out the period, or give the event files.'
  if (period) refuseLearned(inputs, remedy)
  const newTaker = (scratch: string): Taker & { learner: Learner; traces: Trace[] } => {
    const learner = new Learner(shelfIn(scratch))
    const traces: Trace[] = []
    const event: Sink['event'] = (event, repeat) =>
      (!period || isWithin(period, event.time)) && learner.event(event, repeat)
    return {
      learner,
      traces,
      sinkFor: (file) => ({
        ...(period ? eventSink(file, event, remedy) : { event, link: learner.link.bind(learner) }),
        signals: (more) => void traces.push(...tracesWithin(more, period))
      })
    }
  }
  return withScratch(context.scratch, async (scratch) => {
    const { taker, read, refused } = await readInputs(inputs, () => newTaker(scratch), { ...context, scratch })
    const events = taker.learner.finish()
    if (period && !linkCount(events) && !taker.traces.length) throw emptyPeriod(inputs, read)
    const network = taker.traces.length ? await withLearnedSignals(events, taker.traces, inputs, context) : events
    return { network, receipt: receiptOfAll(read, refused, network) }
  })
}

async function withLearnedSignals(
  events: Network,
  traces: Trace[],
  inputs: InputFile[],
  context: ReadContext
): Promise<Network> {
  const { learnSignals } = await import('../../signals/learn.ts')
  const onProgress = (fraction: number): void =>
    context.onProgress({ stage: 'Learning how the signals relate', fraction })
  return withSignals(
    events,
    await about(inputs, () => learnSignals(traces, { method: context.signalMethod, onProgress }))
  )
}

/** Names the inputs in a refusal that comes from code which knows no files. */
export async function about<Result>(inputs: InputFile[], work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError({ file: inputs.map(({ shownAs }) => shownAs).join(', '), ...error.problem })
  }
}

export function networkFromPackage(
  bytes: Uint8Array,
  file: string
): { network: Network; receipt: Receipt; signer: Signer } {
  const { network, signer } = verifyPackage(bytes, file)
  return { network, signer, receipt: receiptOf({ ...readingOfPlnet(network), format: 'plpkg' }, network) }
}

/** Wherever a network is expected, a data file will do: it is learned first. */
export async function networkFrom(
  input: InputFile,
  context: ReadContext,
  period?: Period
): Promise<{ network: Network; receipt: Receipt; model?: SliceModel; signer?: Signer }> {
  if (!input.isPlnet || period) return learnFrom([input], context, period)
  context.onProgress({ stage: `Reading ${basename(input.shownAs)}`, fraction: 0 })
  if (input.isPackage) return networkFromPackage(await readBytes(input.path), input.shownAs)
  const { network, model: bytes } = decodePlnet(await readBytes(input.path), input.shownAs)
  // Checking a model loads TensorFlow.js, which most commands do without.
  const model =
    bytes && (await import('../../exchange/model.ts')).decodeModel(bytes, withoutSignals(network), input.shownAs)
  return { network, receipt: receiptOf(readingOfPlnet(network), network), model }
}
