// Finds the header among a file's first lines. Whatever makes it fit is the separator, so that needs no guess.
import { formatCount } from '#shared/format.ts'
import { CellSplitter, type Dialect } from './csv-cells.ts'
import type { Input } from './input.ts'
import { keyOf, type TableKind } from './table.ts'
import { quoted } from './tally.ts'
import { linesOf } from './text.ts'

const MOST_COLUMNS = 10_000
const LINES_SEARCHED = 100
const SEPARATORS = [',', ';', '\t', '|']

type Fitting = Pick<TableKind, 'fit'>

/** The kinds of table that will do, and how to name them when none is found. */
export interface Wanted<Kind extends Fitting> {
  kinds: Kind[]
  columns: string
  example: string
}

export interface Header<Kind = Fitting> {
  names: string[]
  line: number
  dialect: Dialect
  kind: Kind
}

/** The first lines that are not blank, by their numbers. */
async function firstLines(input: Input): Promise<Map<number, string>> {
  const found = new Map<number, string>()
  let line = 0
  for await (const { lines } of linesOf(input)) {
    for (const text of lines) {
      line++
      if (text.trim()) found.set(line, text)
      if (found.size === LINES_SEARCHED) return found
    }
  }
  return found
}

function* readingsOf<Kind>(line: number, text: string, kinds: Kind[]): Generator<Header<Kind>> {
  const quote = /^\s*'.*'\s*$/.test(text) ? "'" : '"'
  for (const separator of SEPARATORS) {
    const dialect = { separator, quote }
    const { cells } = new CellSplitter(dialect).quoted(text)
    const names = cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1).map((cell) => cell.trim())
    for (const kind of kinds) yield { names, line, dialect, kind }
  }
}

export async function findHeader<Kind extends Fitting>(
  input: Input,
  { kinds, columns, example }: Wanted<Kind>
): Promise<Header<Kind>> {
  const lines = await firstLines(input)
  let best: Header<Kind> | undefined
  let bestFit = 0
  for (const [line, text] of lines) {
    for (const header of readingsOf(line, text, kinds)) {
      if (header.names.length > MOST_COLUMNS) {
        throw input.refusal({
          place: `line ${line}`,
          cause: `The line has more than the limit of ${formatCount(MOST_COLUMNS)} columns.`,
          remedy: 'Export only the columns that are needed.'
        })
      }
      const fit = header.kind.fit(header.names.map(keyOf))
      if (fit > bestFit) [best, bestFit] = [header, fit]
    }
    // Rows lie below a header that stands alone; only a comment or a title may look like one and be outdone.
    if (bestFit > 1 && best?.line === line && !text.startsWith('#') && !text.includes(':')) break
  }
  if (best) return best
  const first = [...lines].at(0)
  if (!first) throw input.refusal({ cause: 'The file is empty but for blank lines.', remedy: 'Export it again.' })
  throw input.refusal({
    place: `line ${first[0]}`,
    cause: `No header with the columns ${columns} was found. The file begins ${quoted(first[1])}.`,
    remedy: `Start the table with a header such as ${example}, separated by commas, semicolons, tabs or bars.`
  })
}
