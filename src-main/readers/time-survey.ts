// One pass over a column of times, to settle what a single value leaves open.
import type { Fault } from './input.ts'
import type { DateOrder, ReadJob } from './reader.ts'
import type { Table } from './table.ts'
import { quoted } from './tally.ts'
import { spellingOf, type Spelling } from './time-spelling.ts'

/** A spreadsheet's days from 2000 to 2060. */
export const isDayNumber = (value: number): boolean => value >= 36_526 && value < 58_441

/** Seconds since a start pass through the range of day numbers too, but would then span many years. */
const LONGEST_SPAN_IN_DAYS = 3 * 366
const LEAST_SHARE_OF_DAY_NUMBERS = 0.9

const GIVE_THE_ORDER = 'Give the order (--date-order dmy or --date-order mdy), or write dates like 2026-03-02.'

interface Witness {
  line: number
  text: string
}

class OrderEvidence {
  readonly #first: Partial<Record<DateOrder | 'either' | 'short', Witness>> = {}
  readonly #shortFirsts = new Set<number>()
  readonly #shortLasts = new Set<number>()

  add({ dmy, mdy, shortParts }: Extract<Spelling, { kind: 'either order' }>, witness: Witness): void {
    if (dmy !== mdy) this.#first[Number.isNaN(mdy) ? 'dmy' : Number.isNaN(dmy) ? 'mdy' : 'either'] ??= witness
    if (!shortParts) return
    this.#first.short ??= witness
    this.#shortFirsts.add(shortParts[0])
    this.#shortLasts.add(shortParts[1])
  }

  settle(): DateOrder | Fault {
    const { dmy, mdy, either, short } = this.#first
    const fault = ({ line, text }: Witness, trouble: string): Fault => ({
      place: `line ${line}`,
      cause: `The date in ${quoted(text)} ${trouble}.`,
      remedy: GIVE_THE_ORDER,
      asks: 'dateOrder'
    })
    if (short && this.#shortFirsts.size === 1 && this.#shortLasts.size > 1) {
      return fault(short, 'may begin or end with its year')
    }
    if (dmy && mdy)
      return fault(dmy, `has the day first, but ${quoted(mdy.text)} on line ${mdy.line} has the month first`)
    if (either && !dmy && !mdy) {
      return fault(either, 'may have the day or the month first, and no other date in the file settles it')
    }
    return mdy ? 'mdy' : 'dmy'
  }
}

export async function surveyTimes(
  table: Table,
  textOf: (cells: string[]) => string,
  { input, options }: ReadJob
): Promise<{ order: DateOrder; holdsDayNumbers: boolean }> {
  const evidence = new OrderEvidence()
  let [times, dayNumbers, least, most] = [0, 0, Infinity, -Infinity]
  for await (const rows of table.rows()) {
    for (const { cells, line, fault } of rows) {
      const text = textOf(cells)
      const spelling = fault ? undefined : spellingOf(text)
      if (spelling) times++
      if (spelling?.kind === 'either order') evidence.add(spelling, { line, text })
      if (spelling?.kind === 'small number' && isDayNumber(spelling.value)) {
        dayNumbers++
        least = Math.min(least, spelling.value)
        most = Math.max(most, spelling.value)
      }
    }
  }
  const order = options.dateOrder ?? evidence.settle()
  if (typeof order !== 'string') throw input.refusal(order)
  return {
    order,
    holdsDayNumbers: dayNumbers >= times * LEAST_SHARE_OF_DAY_NUMBERS && most - least <= LONGEST_SPAN_IN_DAYS
  }
}
