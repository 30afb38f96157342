// The quick way through a UTF-8 table. A log repeats its links, so a plain row's cells are decoded only when they are new.
import compiled from '../compute/compiled/csv-repeats.ts'
import { Kernel } from '../compute/kernel.ts'
import type { Header } from './csv-header.ts'
import { MOST_COLUMNS } from './header-search.ts'
import type { Input } from './input.ts'
import type { Shortcut } from './table.ts'
import { LONGEST_LINE, longLine, type Lines } from './text.ts'

const PIECE_BYTES = 2 ** 18
/** A character takes three bytes at most. */
const LONGEST_LINE_BYTES = 3 * LONGEST_LINE + 8
const ROOM = LONGEST_LINE_BYTES + 2 * PIECE_BYTES
const LINES_AT_ONCE = 4096
const MOST_KEYS = 2 ** 16
const MOST_KEY_BYTES = 2 ** 24
const [SAME, VARYING] = [1, 2]
const FEED = 10

/** What the careful path must tell and be told. */
export interface CarefulPath {
  /** Whether the next line means the same whatever came before it. */
  isSettled(): boolean
  pass(lines: number): void
}

const bufferOver = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length)

const ARRAYS = {
  bytes: [Uint8Array, ROOM],
  uses: [Uint8Array, MOST_COLUMNS],
  lines: [Int32Array, 4 * LINES_AT_ONCE],
  instants: [Int32Array, LINES_AT_ONCE],
  texts: [Uint8Array, ROOM],
  keys: [Uint8Array, MOST_KEY_BYTES + ROOM],
  spans: [Int32Array, 2 * (MOST_KEYS + LINES_AT_ONCE + 1)],
  slots: [Int32Array, 2 * 4 * MOST_KEYS]
} as const

function kernelFor({ names, dialect }: Header, { same, varying }: Shortcut): Kernel<typeof ARRAYS> {
  const kernel = new Kernel(compiled, {
    arrays: ARRAYS,
    values: {
      slotMask: 4 * MOST_KEYS - 1,
      width: names.length,
      separator: dialect.separator.charCodeAt(0),
      quote: dialect.quote.charCodeAt(0),
      longestRow: PIECE_BYTES / 4
    }
  })
  for (const column of same) kernel.arrays.uses[column] = SAME
  for (const column of varying) kernel.arrays.uses[column] = VARYING
  return kernel
}

class Repeats {
  readonly #kernel: Kernel<typeof ARRAYS>
  readonly #input: Input
  readonly #shortcut: Shortcut
  readonly #careful: CarefulPath
  readonly #bytes: Buffer
  readonly #same: number[]
  readonly #keys: Buffer
  /** By key. Null for a key whose rows need the careful path. */
  #knowns: (object | null | undefined)[] = []
  #texts = ''
  #end = 0
  #linesDone = 0

  constructor(input: Input, header: Header, shortcut: Shortcut, careful: CarefulPath) {
    this.#kernel = kernelFor(header, shortcut)
    this.#input = input
    this.#shortcut = shortcut
    this.#careful = careful
    this.#bytes = bufferOver(this.#kernel.arrays.bytes)
    this.#keys = bufferOver(this.#kernel.arrays.keys)
    this.#same = [...new Set(shortcut.same)].sort((a, b) => a - b)
  }

  /** Yields the lines that need the careful path, which must have read them before this goes on. */
  *take(piece: Buffer): Generator<string[]> {
    const { arrays, functions } = this.#kernel
    const { lines, spans } = arrays
    this.#end += piece.copy(this.#bytes, this.#end)
    this.#bytes[this.#end] = FEED
    let start = 0
    for (let count; (count = functions.scan(start, this.#end, LINES_AT_ONCE));) {
      this.#texts = bufferOver(arrays.texts).toString('utf8', 0, lines[4 * count - 1])
      // Beyond ASCII, places in the bytes are not places in the text.
      const isAscii = this.#texts.length === lines[4 * count - 1]
      for (let line = 0, run = 1; line < count;) {
        const first = line
        if (isAscii && this.#careful.isSettled()) line = this.#takeRepeats(line, count)
        this.#careful.pass(line - first)
        // Where no row is plain, ever more of them go to the careful path at once.
        run = line > first ? 1 : 2 * run
        const texts: string[] = []
        for (; line < count && texts.length < run; line++)
          texts.push(this.#textOf(line ? lines[4 * line - 4] : start, lines[4 * line], line).replace(/\r?\n$|\r$/, ''))
        if (texts.length > 0) yield texts
      }
      this.#linesDone += count
      start = lines[4 * count - 4]
      const known = functions.knownKeys()
      if (known < MOST_KEYS && spans[2 * known] < MOST_KEY_BYTES) continue
      functions.forget()
      this.#knowns = []
    }
    this.#bytes.copyWithin(0, start, this.#end)
    this.#end -= start
    if (this.#end > LONGEST_LINE_BYTES) throw longLine(this.#input, this.#linesDone + 1)
  }

  /** What follows the last whole line. */
  rest(): string[] {
    return this.#textOf(0, this.#end, 0).split('\r')
  }

  #textOf(start: number, end: number, line: number): string {
    const text = this.#bytes.toString('utf8', start, end)
    if (text.length > LONGEST_LINE && text.replace(/\r?\n$|\r$/, '').length > LONGEST_LINE)
      throw longLine(this.#input, this.#linesDone + line + 1)
    return text
  }

  /** Gives the first line that it did not take. */
  #takeRepeats(from: number, count: number): number {
    const { lines, instants } = this.#kernel.arrays
    const [texts, knowns, shortcut] = [this.#texts, this.#knowns, this.#shortcut]
    for (let line = from; line < count; line++) {
      const key = lines[4 * line + 1]
      if (key < 0) return line
      while (knowns.length <= key) knowns.push(undefined)
      let known = knowns[key]
      if (known === undefined) known = knowns[key] = shortcut.open(this.#cellsOf(key)) ?? null
      if (known === null) return line
      if (line > from && instants[line] >= 0 && shortcut.takeInSameMinute(known, instants[line])) continue
      const [start, middle, end] = [line ? lines[4 * line - 1] : 0, lines[4 * line + 2], lines[4 * line + 3]]
      if (!shortcut.take(known, texts.slice(start, middle), texts.slice(middle, end))) return line
    }
    return count
  }

  #cellsOf(key: number): string[] {
    const { spans } = this.#kernel.arrays
    const cells: string[] = []
    let start = spans[2 * key]
    const text = this.#keys.toString('utf8', start, start + spans[2 * key + 1])
    start = 0
    for (const column of this.#same) {
      cells[column] = text.slice(start, text.indexOf('\n', start))
      start += cells[column].length + 1
    }
    return cells
  }
}

/** Like `linesOf`, but without the rows that the shortcut took. */
export async function* unusualLinesOf(
  input: Input,
  header: Header,
  shortcut: Shortcut,
  careful: CarefulPath
): AsyncGenerator<Lines> {
  const repeats = new Repeats(input, header, shortcut, careful)
  for await (const chunk of input.bytes({ showsProgress: true, chunkBytes: PIECE_BYTES })) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      for (const lines of repeats.take(chunk.subarray(at, at + PIECE_BYTES))) yield { lines, isEnd: false }
    }
  }
  const rest = repeats.rest()
  yield { lines: rest.slice(0, -1), isEnd: false }
  yield { lines: rest.slice(-1), isEnd: true }
}
