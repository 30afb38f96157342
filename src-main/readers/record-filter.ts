import type { Input } from './input.ts'
import { keyOf, type Row } from './table.ts'

const MOST_FOOTER_ROWS = 20

/** What reports and database tools write below a table. */
const FOOTER_WORDS =
  /^\W*(?:(?:grand |sub)?totals?|sum|count|end|eof|page|rows|records|generated|exported|printed|created|report|note)(?:[\s:]|\W*$)|^\W*\d[\d,.]* (?:rows?|records?|events?|links?|lines?|entries)\b/i
const TOTAL = /^(?:(?:grand |sub)?totals?|sum):?$/i
const NUMBER = /^[-\d.,\s]+$/
/** Nothing, a drawn rule or fence, or the end-of-file mark of DOS. */
const BLANK = /^(?:[-=_+:*]{3}[-=_+:*\s]*|`{3}|\p{Cc})?$/u
const CAPTION = /(?::|\s(?:by|on|at))$/

/** A row with a time, and with two more such cells, is a record unless it is a comment. */
export const isTelling = (cell: string): boolean => !BLANK.test(cell.trim()) && !TOTAL.test(cell.trim())

/** Leaves out the rows that are not records: blank ones, comments, repeated headers and footers. */
export class RecordFilter {
  readonly #input: Input
  readonly #keys: string[]
  readonly #keySet: Set<string>
  /** A quick test that any first cell of a row that is not a record passes. */
  readonly #suspectStart: RegExp
  /** Rows that are a footer unless a record follows. */
  #held: Row[] = []
  #followsBlank = false

  constructor(header: string[], input: Input) {
    this.#input = input
    this.#keys = header.map(keyOf)
    this.#keySet = new Set(this.#keys)
    const openings = new Set(this.#keys.filter(Boolean).map((key) => [...key].slice(0, 2).join('\\W*')))
    this.#suspectStart = new RegExp(`^(?:[^\\p{L}\\d/\\\\]|$|tot|sub|sum|gra|${[...openings].join('|')})`, 'iu')
  }

  /** Whether a record would change nothing here. */
  get isSettled(): boolean {
    return this.#held.length === 0 && !this.#followsBlank
  }

  take(rows: Row[]): Row[] {
    const records: Row[] = []
    for (const row of rows) {
      const { cells } = row
      const isPlain = !row.fault && cells[1] !== '' && cells.at(-1) !== '' && !this.#suspectStart.test(cells[0])
      const role = isPlain ? 'record' : this.#roleOf(row)
      this.#followsBlank = role === 'blank' || (role === 'footer' && this.#followsBlank)
      if (role === 'record') {
        if (this.#held.length > 0) records.push(...this.#held.splice(0))
        records.push(row)
      } else if (role === 'footer') {
        this.#held.push(row)
        if (this.#held.length > MOST_FOOTER_ROWS) records.push(...this.#held.splice(0, 1))
      } else if (role === 'header') this.#held = []
    }
    return records
  }

  #roleOf(row: Row): 'record' | 'blank' | 'comment' | 'header' | 'footer' {
    const filled = row.cells.map((cell) => cell.trim()).filter((cell) => !BLANK.test(cell))
    if (filled.length === 0) return 'blank'
    const [first, ...others] = filled
    const isSparse = others.length === 0 || (others.length === 1 && CAPTION.test(first))
    const isMisshapen = isSparse || row.fault !== undefined
    // A name may begin with # too, so a row of the right shape is a comment only if a space follows.
    if (/^#\s/.test(row.cells[0]) || (isMisshapen && /^\s*(?:#|\/\/ |sep=.?$)/.test(row.cells[0]))) return 'comment'
    if (this.#isHeader(row, filled)) return 'header'
    if (TOTAL.test(first) && others.every((cell) => NUMBER.test(cell))) return 'footer'
    const isApart = this.#followsBlank && others.length === 0 && !row.isOpenEnded
    return isMisshapen && (FOOTER_WORDS.test(first) || isApart) ? 'footer' : 'record'
  }

  #isHeader(row: Row, filled: string[]): boolean {
    if (!this.#keySet.has(keyOf(filled[0]))) return false
    const keys = row.cells.map(keyOf)
    if (this.#keys.every((key, column) => key === keys[column])) return true
    const shared = new Set(keys.filter((key) => key && this.#keySet.has(key))).size
    if (shared < 2 || (shared < filled.length && shared < this.#keys.length) || row.isOpenEnded) return false
    throw this.#input.refusal({
      place: `line ${row.line}`,
      cause: 'A second table with other columns, or with its columns in another order, begins here.',
      remedy: 'Save each table as a file of its own.'
    })
  }
}
