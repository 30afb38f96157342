// What a mapping makes of a table's first rows, by the same code that imports it.
import { InputError } from '#shared/errors.ts'
import { endsOnly } from '#shared/events.ts'
import type { TablePreview } from '#shared/table-preview.ts'
import { Input } from './input.ts'
import { checkedColumns } from './link-columns.ts'
import { linkTable, mappedTable } from './link-table.ts'
import { suggestMapping } from './mapping-suggestion.ts'
import { readerFor } from './read-file.ts'
import type { ReadOptions, Sink } from './reader.ts'
import type { TableReader } from './table-reader.ts'
import { firstRows, isUndecoded, type Row, type Table } from './table.ts'
import { remedyFor, Tally } from './tally.ts'
import { dateOrderMatters } from './time-spelling.ts'
import { xlsxReader } from './xlsx/xlsx.ts'

const ROWS_READ = 200
const ROWS_SHOWN = 5
const LONGEST_CELL = 200

async function fill(preview: TablePreview, input: Input, options: ReadOptions): Promise<void> {
  const reader = readerFor(input)
  if (!('open' in reader))
    throw input.refusal({ cause: 'This file is no table.', remedy: 'Import it without a mapping.' })
  if (reader === xlsxReader) {
    const { sheetsOf } = await import('./xlsx/workbook.ts')
    preview.sheets = (await sheetsOf(input)).map(({ name }) => name)
  }
  const { table, kind } = await (reader as TableReader).open(input, options)
  const rows = await firstRows(table, ROWS_READ)
  const cells = rows.filter((row) => !row.fault).map((row) => row.cells)
  preview.header = table.header
  preview.rows = cells.slice(0, ROWS_SHOWN).map((row) => row.map((cell) => cell.slice(0, LONGEST_CELL)))
  const isKnown = kind !== linkTable || (await checkedColumns(table, input).then(Boolean, () => false))
  preview.mapping = kind.mapping ?? (isKnown ? null : suggestMapping(table.header, cells))
  preview.asksDateOrder = cells.some((row) => row.some(dateOrderMatters))
  if (kind.holdsSignals) return
  if (table.header.some(isUndecoded))
    throw input.refusal({
      cause: 'The header is not UTF-8 text.',
      remedy: remedyFor('not UTF-8 text'),
      asks: 'encoding'
    })

  const show = (link: TablePreview['links'][number]): void => {
    if (preview.links.length < ROWS_SHOWN) preview.links.push(link)
  }
  const sink: Sink = {
    event: (event) => show({ ...endsOnly(event), time: event.time + 1000 * (options.clockOffset ?? 0) }),
    link: (ends) => show({ ...ends, time: null })
  }
  const start: Table = {
    ...table,
    rows: () => ReadableStream.from<Row[]>([rows])
  }
  const tally = new Tally()
  await (preview.mapping ? mappedTable(preview.mapping) : kind).read(start, { input, sink, tally, options })
  preview.skipped = tally.summary().skipped
  if (tally.used === 0) throw input.refusal(tally.whyNothingIsUsable())
}

export async function previewTable(path: string, options: ReadOptions): Promise<TablePreview> {
  const preview: TablePreview = {
    sheets: [],
    header: [],
    rows: [],
    mapping: null,
    timeZone: options.timeZone,
    links: [],
    skipped: {},
    asksDateOrder: false,
    problem: null
  }
  try {
    await fill(preview, await Input.open(path, options), options)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    preview.problem = error.problem
  }
  return preview
}
