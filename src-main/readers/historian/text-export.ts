// A historian's export as separated text.
import { CellSplitter, type Dialect } from '../csv-cells.ts'
import { firstLines, quoteOf, type Header } from '../csv-header.ts'
import { recordsOf, tableOf } from '../csv-table.ts'
import { MOST_COLUMNS, tooWide } from '../header-search.ts'
import type { Input } from '../input.ts'
import type { ReadOptions } from '../reader.ts'
import type { Table, TableKind } from '../table.ts'
import { signalTable } from './historian.ts'
import { layoutOf, type Layout } from './layout.ts'
import { PlainRows } from './plain-rows.ts'

/** The comma comes last, since it may be the decimal mark. */
const SEPARATORS = [';', '\t', '|', ',']
/** A spreadsheet saves its empty rows as separators alone. */
const HAS_CONTENT = /[^\s,;|"]/

export interface TextExport {
  table: Table
  kind: TableKind
  dialect: Dialect
}

function exportOf(input: Input, layout: Layout, dialect: Dialect): TextExport {
  const header: Header = { names: layout.header, line: layout.headerLine, dialect, kind: { fit: () => 0 } }
  const table = tableOf(input, header)
  let plain: PlainRows | undefined
  const oddBytesOf = (line: number, column: number): string => {
    const row = plain?.undecoded.get(line)?.toString('latin1') ?? ''
    const odd = new CellSplitter(dialect)
      .quoted(row)
      .cells.at(column)
      ?.replace(/\p{ASCII}/gu, '')
    return odd ? ` [${Buffer.from(odd, 'latin1').toString('hex')}]` : ''
  }
  const kind = signalTable({ layout, table, separator: dialect.separator, oddBytesOf }, (taker) =>
    recordsOf(input, header, true, (careful) => (plain = new PlainRows(input, dialect, taker)).unusualLines(careful))
  )
  return { table, kind, dialect }
}

/** Undefined for a table of anything but signals. */
export async function textExportIn(input: Input, options: ReadOptions): Promise<TextExport | undefined> {
  const texts = options.mapping ? [] : [...(await firstLines(input, HAS_CONTENT))]
  for (const separator of SEPARATORS) {
    if (!texts.some(([, text]) => text.includes(separator))) continue
    const dialect = { separator, quote: quoteOf(texts[texts.length >> 1][1]) }
    const splitter = new CellSplitter(dialect)
    const lines = texts.map(([line, text]) => {
      const { cells } = splitter.quoted(text)
      if (cells.findLastIndex(Boolean) >= MOST_COLUMNS) throw tooWide(input, line)
      return { line, cells: cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim()) }
    })
    const layout = layoutOf(lines, options, true)
    if (layout) return exportOf(input, layout, dialect)
  }
  return undefined
}
