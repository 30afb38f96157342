import { isZip } from '../archives/zip.ts'
import { tableReader } from '../table-reader.ts'

/** Any other zip has been unpacked by now. The libraries load only for a workbook. */
export const xlsxReader = tableReader(isZip, async (input, options) =>
  (await import('./sheet-table.ts')).openWorkbook(input, options)
)
