// From files to networks and receipts, for the file commands and the workspace alike.
import { open, readFile as readBytes, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { InputError } from '#shared/errors.ts'
import type { Period, Receipt } from '#shared/events.ts'
import type { OnProgress } from '#shared/progress.ts'
import type { TimeSettings } from '#shared/workspace.ts'
import { decodePlnet, isPlnet } from '../../exchange/plnet.ts'
import { Learner } from '../../network/learner.ts'
import { entityCount, linkCount, type Network } from '../../network/network.ts'
import { isGzip } from '../../readers/gzip.ts'
import { Input } from '../../readers/input.ts'
import { readFile } from '../../readers/read-file.ts'
import type { Reading, Sink } from '../../readers/reader.ts'
import type { SliceModel } from '../../slice/slice.ts'
import { stretches } from '../progress.ts'

const HEAD_BYTES = 4096

export interface InputFile {
  path: string
  /** Its name in messages. */
  shownAs: string
  bytes: number
  /** The same for any two paths to one file. */
  identity: string
  isPlnet: boolean
  isGzipped: boolean
}

export interface ReadContext {
  times: TimeSettings
  onProgress: OnProgress
  /** Hears of each file once it is read. */
  onReading?: (file: string, reading: Reading) => void
}

export const identityOf = ({ dev, ino }: { dev: bigint; ino: bigint }): string => `${dev}:${ino}`

export async function openInput(path: string, shownAs = path): Promise<InputFile> {
  // The readers refuse what is missing, empty or no file.
  await Input.open(path, { shownAs, timeZone: 'UTC' })
  const stats = await stat(path, { bigint: true })
  const handle = await open(path)
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES)).finally(() => handle.close())
  const head = buffer.subarray(0, bytesRead)
  const isGzipped = isGzip(head)
  return { path, shownAs, bytes: Number(stats.size), identity: identityOf(stats), isPlnet: isPlnet(head), isGzipped }
}

export async function openInputs(paths: string[]): Promise<InputFile[]> {
  const inputs = new Map<string, InputFile>()
  for (const path of paths) {
    const input = await openInput(path)
    if (inputs.has(input.identity))
      throw new InputError({
        file: path,
        cause: 'This file is named twice, and would count twice.',
        remedy: 'Name it once.'
      })
    inputs.set(input.identity, input)
  }
  return [...inputs.values()]
}

export const progressByFile = (onProgress: OnProgress, inputs: { bytes: number }[]): OnProgress[] =>
  stretches(
    onProgress,
    inputs.map(({ bytes }) => bytes)
  )

export async function readInto(sink: Sink, { path, shownAs }: InputFile, context: ReadContext): Promise<Reading> {
  const stage = `Reading ${basename(shownAs)}`
  context.onProgress({ stage, fraction: 0 })
  const reading = await readFile(path, sink, {
    ...context.times,
    shownAs,
    onProgress: (fraction) => context.onProgress({ stage, fraction })
  })
  context.onReading?.(shownAs, reading)
  return reading
}

/** Reads a file that must hold events. `remedy` says what to do with one that holds a network. */
export function readEvents(
  input: InputFile,
  event: Sink['event'],
  context: ReadContext,
  remedy: string
): Promise<Reading> {
  const refuse = (what: string): never => {
    throw new InputError({ file: input.shownAs, cause: `This is ${what}, not events with their times.`, remedy })
  }
  if (input.isPlnet) refuse('a learned network')
  return readInto({ event, link: () => refuse('a link table with no time column') }, input, context)
}

export const isWithin = (period: Period, time: number): boolean => time >= period.from && time < period.until

export const emptyPeriod = (file: string, readings: Reading[]): InputError => {
  const times = readings.flatMap(({ first, last }) => [first, last]).sort()
  return new InputError({
    file,
    cause: `No event lies in the chosen period. The records run from ${times[0]} to ${times.at(-1)}.`,
    remedy: 'Choose a period that overlaps them.'
  })
}

/** One network from all the files, or from their events in `period`. */
export async function learnFrom(
  inputs: InputFile[],
  context: ReadContext,
  period?: Period
): Promise<{ network: Network; readings: Reading[] }> {
  const learner = new Learner()
  const progress = progressByFile(context.onProgress, inputs)
  const readings: Reading[] = []
  for (const [i, input] of inputs.entries()) {
    const step = { ...context, onProgress: progress[i] }
    readings.push(
      period
        ? await readEvents(
            input,
            (event) => isWithin(period, event.time) && learner.event(event),
            step,
            'Leave out the period, or give the event files.'
          )
        : await readInto(learner, input, step)
    )
  }
  const network = learner.finish()
  if (period && !linkCount(network)) throw emptyPeriod(inputs.map(({ shownAs }) => shownAs).join(', '), readings)
  return { network, readings }
}

export const receiptOf = (reading: Reading, network: Network): Receipt => ({
  ...reading,
  entities: entityCount(network),
  links: linkCount(network),
  signals: 0
})

/** A .plnet's records are its links. */
function readingOfPlnet(network: Network): Reading {
  const { period } = network.exposure
  const iso = (time: number): string => new Date(time).toISOString()
  const records = linkCount(network)
  const span = { first: period && iso(period.from), last: period && iso(period.until - 1) }
  return {
    format: 'plnet',
    kind: 'network',
    records,
    used: records,
    skipped: {},
    firstSkipped: {},
    ...span,
    assumedZone: null
  }
}

/** Wherever a network is expected, a data file will do: it is learned first. */
export async function networkFrom(
  input: InputFile,
  context: ReadContext,
  period?: Period
): Promise<{ network: Network; receipt: Receipt; model?: SliceModel }> {
  if (input.isPlnet && !period) {
    context.onProgress({ stage: `Reading ${basename(input.shownAs)}`, fraction: 0 })
    const { network, model: bytes } = decodePlnet(await readBytes(input.path), input.shownAs)
    // Checking a model loads TensorFlow.js, which most commands do without.
    const model = bytes && (await import('../../exchange/model.ts')).decodeModel(bytes, network, input.shownAs)
    return { network, receipt: receiptOf(readingOfPlnet(network), network), model }
  }
  const { network, readings } = await learnFrom([input], context, period)
  return { network, receipt: receiptOf(readings[0], network) }
}
