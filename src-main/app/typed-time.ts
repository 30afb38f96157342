import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import type { ReadSettings } from '#shared/workspace.ts'
import { spellingOf } from '../readers/time-spelling.ts'
import { TimeZone } from '../readers/time-zone.ts'

/** A time that a person typed, in any way that a file may write one. */
export function typedTime(text: string, { timeZone, dateOrder }: ReadSettings): number {
  const spelling = spellingOf(text)
  if (spelling && spelling.kind !== 'small number') {
    const shown = spelling.kind === 'certain' ? spelling.shown : dateOrder ? spelling[dateOrder] : NaN
    const { zone = timeZone } = spelling
    const time = typeof zone === 'number' ? shown - zone : new TimeZone(zone).timeOf(shown, { first: NaN, latest: NaN })
    if (!Number.isNaN(time)) return time
  }
  throw new InputError({
    cause: `"${text}" is not a time that can be read in just one way.`,
    remedy: 'Write it like 2026-03-02, 2026-03-02T14:00 or 2026-03-02T14:00+01:00.'
  })
}

/** An end that was not typed is that of `otherwise`. */
export function typedPeriod(typed: { from?: string; until?: string }, times: ReadSettings, otherwise: Period): Period {
  const from = typed.from === undefined ? otherwise.from : typedTime(typed.from, times)
  const until = typed.until === undefined ? otherwise.until : typedTime(typed.until, times)
  if (from < until) return { from, until }
  const [start, end] = [from, until].map((time) => new Date(time).toISOString())
  throw new InputError({
    cause: `The period from ${start} until ${end} is empty.`,
    remedy: 'Give a --from that is earlier than --until. The period includes its start but not its end.'
  })
}
