import { InputError } from '#shared/errors.ts'
import { isTimeZone } from '#shared/format.ts'
import { FORMATS } from './formats.ts'
import { Input } from './input.ts'
import type { Reading, ReadOptions, Sink } from './reader.ts'
import { Tally } from './tally.ts'

/** Streams a file of any known format into the sink. After an InputError, what the sink took must be thrown away. */
export async function readFile(path: string, sink: Sink, options: ReadOptions): Promise<Reading> {
  if (options.timeZone !== 'UTC' && !isTimeZone(options.timeZone)) {
    throw new InputError({
      cause: `"${options.timeZone}" is not a time zone.`,
      remedy: 'Give a name such as Europe/Oslo, America/Chicago or UTC.'
    })
  }
  const input = await Input.open(path, options)
  const reader = FORMATS.find((format) => format.recognises(input.head))
  if (!reader) {
    throw input.refusal({
      cause: 'The file is binary, or is text in UTF-16 without a byte-order mark.',
      remedy: 'Choose an event or link table. From a spreadsheet, save it as "CSV UTF-8".'
    })
  }
  const tally = new Tally()
  const content = await reader.read({ input, sink, tally, options })
  if (tally.used === 0) throw input.refusal(tally.whyNothingIsUsable())
  return { ...content, ...tally.summary() }
}
