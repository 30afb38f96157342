import { CellSplitter, type Cells } from './csv-cells.ts'
import type { Header } from './csv-header.ts'
import { widthFault, type Row } from './table.ts'
import type { SkipReason } from './tally.ts'
import { LONGEST_LINE, type Lines } from './text.ts'

const MOST_LINES_IN_ROW = 200

/** Turns the lines below a header into rows. A quoted value may span lines, yet a stray quote costs only its own. */
export class RowSplitter {
  readonly #header: Header
  readonly #splitter: CellSplitter
  /** Lines that wait for more of the file, because a quote is open. */
  #waiting: string[] = []
  #linesDone = 0

  constructor(header: Header) {
    this.#header = header
    this.#splitter = new CellSplitter(header.dialect)
  }

  /** Whether the next line begins a row. */
  get isSettled(): boolean {
    return this.#waiting.length === 0 && this.#linesDone >= this.#header.line
  }

  /** Counts lines that were read another way. */
  pass(lines: number): void {
    this.#linesDone += lines
  }

  take({ lines: fresh, isEnd }: Lines): Row[] {
    const lines = this.#waiting.length > 0 ? this.#waiting.concat(fresh) : fresh
    const rows: Row[] = []
    let at = Math.min(lines.length, Math.max(0, this.#header.line - this.#linesDone))
    for (; at < lines.length; at++) {
      const line = this.#linesDone + at + 1
      let cells: string[]
      let fault: SkipReason | undefined
      if (this.#splitter.hasQuote(lines[at])) {
        let split = this.#splitter.quoted(lines[at])
        if (split.quoting === 'open') {
          const closing = this.#closingLine(lines, at)
          if (closing === lines.length && !isEnd) break
          const joined = closing < lines.length ? this.#joined(lines.slice(at, closing + 1)) : undefined
          if (joined) [split, at] = [joined, closing]
        }
        cells = split.cells
        fault = split.quoting === 'sound' ? this.#widthFault(cells) : 'stray quote'
      } else {
        cells = this.#splitter.plain(lines[at])
        fault = this.#widthFault(cells)
      }
      rows.push({ cells, line, fault, isOpenEnded: isEnd && at === lines.length - 1 })
    }
    this.#waiting = lines.slice(at)
    this.#linesDone += at
    return rows
  }

  /** The line that may close the quote left open at `start`: `start` if none can, `lines.length` if a later one may. */
  #closingLine(lines: string[], start: number): number {
    let length = lines[start].length
    for (let at = start + 1; at < lines.length; at++) {
      const text = lines[at]
      length += text.length
      if (at - start === MOST_LINES_IN_ROW || length > LONGEST_LINE) return start
      const quotes = text.split(this.#header.dialect.quote).length - 1
      if (quotes % 2 === 1) return at
      // A whole row is far likelier to be one than to be part of a value.
      if (quotes === 0 && this.#splitter.plain(text).length === this.#header.names.length) return start
    }
    return lines.length
  }

  #joined(lines: string[]): Cells | undefined {
    const split = this.#splitter.quoted(lines.join('\n'))
    return split.quoting === 'sound' && !this.#widthFault(split.cells) ? split : undefined
  }

  #widthFault(cells: string[]): SkipReason | undefined {
    return widthFault(cells, this.#header.names.length)
  }
}
