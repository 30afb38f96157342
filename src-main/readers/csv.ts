// Tables as text, separated by commas, semicolons, tabs or bars.
import { findHeader, type Header } from './csv-header.ts'
import { unusualLinesOf } from './csv-repeats.ts'
import { RowSplitter } from './csv-rows.ts'
import type { Input } from './input.ts'
import { RecordFilter } from './record-filter.ts'
import { kindsFor, tableReader } from './table-reader.ts'
import type { Row, Shortcut, Table } from './table.ts'
import { isText, isUtf8, linesOf } from './text.ts'

async function* recordsOf(
  input: Input,
  header: Header,
  showsProgress?: boolean,
  shortcut?: Shortcut
): AsyncGenerator<Row[]> {
  const splitter = new RowSplitter(header)
  const filter = new RecordFilter(header.names, input)
  const batches =
    shortcut && isUtf8(input)
      ? unusualLinesOf(input, header, shortcut, {
          isSettled: () => splitter.isSettled && filter.isSettled,
          pass: (lines) => splitter.pass(lines)
        })
      : linesOf(input, showsProgress)
  for await (const lines of batches) {
    const rows = splitter.take(lines)
    if (lines.isEnd && input.isCutOff) {
      // The loss counts even if the cut fell between two rows. Its cells could hold half a time.
      const line = rows.pop()?.line ?? header.line
      yield [...filter.take(rows), { cells: [], line, fault: 'truncated', isOpenEnded: true }]
    } else yield filter.take(rows)
  }
}

export const tableOf = (input: Input, header: Header): Table => ({
  header: header.names,
  headerLine: header.line,
  rows: (showsProgress, shortcut) => recordsOf(input, header, showsProgress, shortcut)
})

export const csvReader = tableReader(isText, async (input, options) => {
  const header = await findHeader(input, {
    ...kindsFor(options),
    columns: '"source" and "target"',
    example: 'time,source,source_type,relation,target,target_type'
  })
  return { table: tableOf(input, header), kind: header.kind, format: header.dialect.separator === '\t' ? 'tsv' : 'csv' }
})
