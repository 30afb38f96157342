// Tables as text, separated by commas, semicolons, tabs or bars.
import type { Dialect } from './csv-cells.ts'
import { findHeader } from './csv-header.ts'
import { tableOf } from './csv-table.ts'
import { textExportIn } from './historian/text-export.ts'
import { kindsFor, tableReader } from './table-reader.ts'
import { isText } from './text.ts'

const formatOf = ({ separator }: Dialect): string => (separator === '\t' ? 'tsv' : 'csv')

export const csvReader = tableReader(isText, async (input, options) => {
  const signals = await textExportIn(input, options)
  if (signals) return { ...signals, format: formatOf(signals.dialect) }
  const header = await findHeader(input, {
    ...kindsFor(options),
    columns: '"source" and "target"',
    example: 'time,source,source_type,relation,target,target_type'
  })
  return { table: tableOf(input, header), kind: header.kind, format: formatOf(header.dialect) }
})
