// A workbook as one table: the sheet that was named, or all sheets that share the one header.
import { chooseHeader, LINES_SEARCHED, namesIn, type Candidate } from '../header-search.ts'
import { signalTable } from '../historian/historian.ts'
import { layoutOf, type Layout } from '../historian/layout.ts'
import type { Input } from '../input.ts'
import type { ReadOptions } from '../reader.ts'
import { RecordFilter } from '../record-filter.ts'
import { kindsFor, type OpenTable } from '../table-reader.ts'
import { keyOf, widthFault, type Row, type TableKind } from '../table.ts'
import { quoted } from '../tally.ts'
import { sheetsOf, type Sheet } from './workbook.ts'

const MOST_SHEETS_LISTED = 30

type SheetTable = Candidate & { sheet: Sheet } & ({ kind: TableKind } | { layout: Layout })

async function tableIn(sheet: Sheet, input: Input, options: ReadOptions): Promise<SheetTable | undefined> {
  const lines: Candidate[][] = []
  for await (const rows of sheet.rows()) {
    for (const { cells, line } of rows) if (cells.some(Boolean)) lines.push([{ names: namesIn(cells), line }])
    if (lines.length >= LINES_SEARCHED) break
  }
  const top = lines.slice(0, LINES_SEARCHED)
  const layout = layoutOf(
    top.map(([{ names, line }]) => ({ cells: names, line })),
    options,
    false
  )
  if (layout) return { names: layout.header, line: layout.headerLine, sheet, layout }
  const header = chooseHeader(input, top, kindsFor(options))
  return header && { ...header, sheet }
}

async function* rowsOf(tables: SheetTable[], input: Input, onProgress: (share: number) => void): AsyncGenerator<Row[]> {
  for (const [done, { sheet, names, line: headerLine }] of tables.entries()) {
    const filter = new RecordFilter(names, input)
    let previous = headerLine
    for await (const batch of sheet.rows((share) => onProgress((done + share) / tables.length))) {
      const rows: Row[] = []
      const add = (cells: string[], line: number): void => {
        while (cells.length < names.length) cells.push('')
        rows.push({ cells, line, fault: widthFault(cells, names.length), isOpenEnded: false })
      }
      for (const { cells, line } of batch) {
        if (line <= headerLine) continue
        // A sheet leaves out its blank rows, by which a footer is told.
        if (line > previous + 1) add([], line - 1)
        add(cells, (previous = line))
      }
      yield filter.take(rows)
    }
  }
}

export async function openWorkbook(input: Input, options: ReadOptions): Promise<OpenTable> {
  let progress = 0
  const sheets = await sheetsOf(input, () => options.onProgress?.(progress))
  const choices = sheets.map(({ name }) => name)
  const refusal = (cause: string): Error =>
    input.refusal({
      cause: `${cause} Its sheets are ${choices.slice(0, MOST_SHEETS_LISTED).map(quoted).join(', ')}.`,
      remedy: 'Name a sheet that has a header above its rows, with --sheet.',
      asks: 'sheet'
    })
  const named = options.sheet?.toLowerCase()
  const chosen = sheets.filter(({ name, isHidden }) => (named ? name.toLowerCase() === named : !isHidden))
  if (named && chosen.length === 0) throw refusal(`The workbook has no sheet ${quoted(options.sheet ?? '')}.`)
  let found: SheetTable[] = []
  for (const sheet of chosen) {
    const table = await tableIn(sheet, input, options)
    if (table) found.push(table)
  }
  if (found.length === 0) throw refusal('No table was found in the workbook.')
  // Beside an export stands a sheet of notes or tag descriptions, which no kind of table knows.
  if (found.some((table) => 'layout' in table))
    found = found.filter((table) => 'layout' in table || table.kind.fit(table.names.map(keyOf)) > 1)
  const signalsOf = (table: SheetTable): string[] =>
    'layout' in table ? table.layout.blocks.flatMap(({ values }) => values.map(({ name }) => name)) : []
  if (new Set(found.map((table) => [...table.names.map(keyOf), ...signalsOf(table)].join())).size > 1)
    throw refusal('The workbook holds tables with different columns.')
  const [first] = found
  const rows = (showsProgress?: boolean): AsyncGenerator<Row[]> =>
    rowsOf(found, input, (share) => options.onProgress?.(showsProgress ? (progress = share) : progress))
  const table = { header: first.names, headerLine: first.line, rows }
  return { table, kind: 'layout' in first ? signalTable({ layout: first.layout, table }) : first.kind, format: 'xlsx' }
}
