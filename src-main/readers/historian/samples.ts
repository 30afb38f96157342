// The samples of the signals that share a time axis, kept by row as they come and turned into columns at the end.
import type { Trace } from '#shared/signals.ts'
import type { Course } from '../time-zone.ts'
import { EMPTY } from './numbers.ts'

/** A block fits the processor's cache while it is turned. */
const MOST_IN_BLOCK = 2 ** 16
const FEWEST_ROWS_IN_BLOCK = 32
/** The time and the record stand before a row's values. */
const LEAD = 2

export type Series = Omit<Trace, 'name' | 'unit'>

/** Empty cells all through a column are where an export logged no change. A few long runs of them are an outage. */
function withoutEmpties({ times, records, values }: Series): Series {
  let [filled, runs] = [0, 0]
  for (let at = 0; at < values.length; at++) {
    if (values[at] === EMPTY) continue
    filled++
    if (at === 0 || values[at - 1] === EMPTY) runs++
  }
  if (2 * filled > values.length + 1 || runs < Math.max(3, filled / 4))
    return { times, records, values: values.map((value) => (value === EMPTY ? NaN : value)) }
  const isFilled = (_: number, at: number): boolean => values[at] !== EMPTY
  return { times: times.filter(isFilled), records: records.filter(isFilled), values: values.filter(isFilled) }
}

export class Samples implements Course {
  readonly neverRepeats = true
  first = NaN
  latest = NaN
  count = 0
  /** The rows whose time is that of the row before. */
  repeats = 0
  readonly #stride: number
  readonly #blocks: Float64Array[] = []
  #block = new Float64Array(0)
  #at = 0

  constructor(width: number) {
    this.#stride = LEAD + width
  }

  add(time: number, record: number, row: Float64Array, columns: Int32Array): void {
    if (this.#at === this.#block.length) {
      const rows = Math.max(FEWEST_ROWS_IN_BLOCK, Math.min(this.count, Math.floor(MOST_IN_BLOCK / this.#stride)))
      this.#blocks.push((this.#block = new Float64Array(rows * this.#stride)))
      this.#at = 0
    }
    const block = this.#block
    let at = this.#at
    block[at++] = time
    block[at++] = record
    for (let i = 0; i < columns.length; i++) block[at++] = row[columns[i]]
    this.#at = at
    if (this.count++ === 0) this.first = time
    if (time === this.latest) this.repeats++
    this.latest = time
  }

  /** One for each column, in time order. It can be called once. */
  takeSeries(): Series[] {
    const [count, stride] = [this.count, this.#stride]
    const columns = Array.from({ length: stride }, () => new Float64Array(count))
    const hasEmpties = new Uint8Array(stride)
    for (let done = 0, block; (block = this.#blocks.shift());) {
      const end = Math.min(count, done + block.length / stride)
      turn(block, columns, done, end, hasEmpties)
      done = end
    }
    const logged = columns[0]
    if (logged.some((time, at) => at > 0 && time < logged[at - 1])) {
      // Of two samples at one time, the later one stands last.
      const sense = this.latest < this.first ? -1 : 1
      const order = Int32Array.from(logged.keys()).sort((a, b) => logged[a] - logged[b] || sense * (a - b))
      const spare = new Float64Array(count)
      for (const column of columns) {
        for (let at = 0; at < count; at++) spare[at] = column[order[at]]
        column.set(spare)
      }
    }
    const [times, records] = [columns[0], new Int32Array(columns[1])]
    return columns
      .slice(LEAD)
      .map((values, at) =>
        hasEmpties[LEAD + at] ? withoutEmpties({ times, records, values }) : { times, records, values }
      )
  }
}

/** Copies a block into the rows `start` to `end` of the columns, and marks those that have an empty cell. */
function turn(block: Float64Array, columns: Float64Array[], start: number, end: number, hasEmpties: Uint8Array): void {
  const stride = columns.length
  for (let column = 0; column < stride; column++) {
    const values = columns[column]
    for (let row = start, at = column; row < end; row++, at += stride)
      if ((values[row] = block[at]) === EMPTY) hasEmpties[column] = 1
  }
}
