import { InputError } from '#shared/errors.ts'
import { isTimeZone } from '#shared/format.ts'
import type { Trace } from '#shared/signals.ts'
import { FORMATS } from './formats.ts'
import { Input } from './input.ts'
import type { Reader, Reading, ReadOptions, Sink } from './reader.ts'
import { Tally } from './tally.ts'
import { headText } from './text.ts'

function shiftedTraces(traces: Trace[], offset: number): Trace[] {
  const axes = new Set(traces.map(({ times }) => times))
  const moved = new Map([...axes].map((times) => [times, times.map((time) => time + offset)]))
  return traces.map((trace) => ({ ...trace, times: moved.get(trace.times)! }))
}

const shifted = (sink: Sink, offset: number): Sink => ({
  get wantsDetails() {
    return sink.wantsDetails
  },
  event: (event, repeat) => sink.event({ ...event, time: event.time + offset }, repeat),
  link: (ends, details) => sink.link(ends, details),
  signals: sink.signals && ((traces) => sink.signals?.(shiftedTraces(traces, offset)))
})

export function readerFor(input: Input): Reader {
  const { head, encoding } = input
  const fitting = (bytes: Buffer): Reader | undefined => FORMATS.find((format) => format.recognises(bytes))
  const reader = fitting(head) ?? (encoding && fitting(Buffer.from(headText(head, encoding))))
  if (reader) return reader
  throw input.refusal({
    cause: 'The file is binary, or is text in UTF-16 without a byte-order mark.',
    remedy: 'Choose a log, a capture or a table. For such text, give --encoding utf-16le or utf-16be.',
    asks: 'encoding'
  })
}

/** Streams a file of any known format into the sink. After an InputError, what the sink took must be thrown away. */
export async function readFile(path: string, sink: Sink, options: ReadOptions): Promise<Reading> {
  if (options.timeZone !== 'UTC' && !isTimeZone(options.timeZone)) {
    throw new InputError({
      cause: `"${options.timeZone}" is not a time zone.`,
      remedy: 'Give a name such as Europe/Oslo, America/Chicago or UTC.'
    })
  }
  const input = await Input.open(path, options)
  const reader = readerFor(input)
  const offset = 1000 * (options.clockOffset ?? 0)
  const tally = new Tally(offset)
  const content = await reader.read({ input, sink: offset ? shifted(sink, offset) : sink, tally, options })
  if (tally.used === 0) throw input.refusal(tally.whyNothingIsUsable())
  return { ...content, ...tally.summary() }
}
