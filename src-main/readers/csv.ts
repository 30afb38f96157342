// Tables as text, separated by commas, semicolons, tabs or bars.
import { findHeader, type Header } from './csv-header.ts'
import { RowSplitter } from './csv-rows.ts'
import type { Input } from './input.ts'
import type { Reader } from './reader.ts'
import { RecordFilter } from './record-filter.ts'
import { TABLE_KINDS } from './table-kinds.ts'
import type { Row, Table } from './table.ts'
import { isText, linesOf } from './text.ts'

async function* recordsOf(input: Input, header: Header, showsProgress?: boolean): AsyncGenerator<Row[]> {
  const splitter = new RowSplitter(header)
  const filter = new RecordFilter(header.names, input)
  for await (const lines of linesOf(input, showsProgress)) {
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
  rows: (showsProgress) => recordsOf(input, header, showsProgress)
})

const DATA = {
  kinds: TABLE_KINDS,
  columns: '"source" and "target"',
  example: 'time,source,source_type,relation,target,target_type'
}

export const csvReader: Reader = {
  recognises: isText,

  async read(job) {
    const header = await findHeader(job.input, DATA)
    const kind = await header.kind.read(tableOf(job.input, header), job)
    return { format: header.kind.format ?? (header.dialect.separator === '\t' ? 'tsv' : 'csv'), kind }
  }
}
