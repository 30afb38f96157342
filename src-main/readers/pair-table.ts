// A table of pairs to score. Each row must come out again with its score, so none may be skipped.
import type { LinkEnds } from '#shared/events.ts'
import { formatCount } from '#shared/format.ts'
import { findHeader } from './csv-header.ts'
import { tableOf } from './csv-table.ts'
import { Input } from './input.ts'
import { LastCell } from './last-cell.ts'
import { columnsOf, refuseRepeatedColumn } from './link-columns.ts'
import { isUndecoded, keyOf, unguardedNameIn } from './table.ts'
import { remedyFor, type SkipReason } from './tally.ts'
import { isText } from './text.ts'

const MOST_ROWS = 2_000_000
const ENDS = ['source', 'sourceType', 'relation', 'target', 'targetType'] as const

/** Names are as typed. A type or relation that the table does not give is empty. */
export interface PairRow extends LinkEnds {
  line: number
  cells: string[]
}

function fit(keys: string[]): number {
  const columns = columnsOf(keys)
  return columns.source < 0 || columns.target < 0 ? 0 : ENDS.filter((name) => columns[name] >= 0).length
}

const PAIRS = { kinds: [{ fit }], columns: '"source" and "target"', example: 'source,relation,target' }

export async function readPairTable(path: string): Promise<{ header: string[]; rows: PairRow[] }> {
  const input = await Input.open(path, { timeZone: 'UTC' })
  if (!isText(input.head))
    throw input.refusal({
      cause: 'The file is binary, or is text in UTF-16 without a byte-order mark.',
      remedy: 'Choose a table of pairs. From a spreadsheet, save it as "CSV UTF-8".'
    })
  const table = tableOf(input, await findHeader(input, PAIRS))
  const { header } = table
  const columns = { ...columnsOf(header.map(keyOf)), time: -1, date: -1, count: -1 }
  refuseRepeatedColumn(table, columns, input)
  const lastCell = new LastCell(columns, header.length)

  const rows: PairRow[] = []
  const refuse = (line: number, cause: string, remedy: string): never => {
    throw input.refusal({ place: `line ${line}`, cause, remedy })
  }
  const unreadable = (line: number, reason: SkipReason): never =>
    refuse(line, `The row cannot be read: ${reason}.`, remedyFor(reason))
  if (header.some(isUndecoded)) unreadable(table.headerLine, 'not UTF-8 text')
  for await (const batch of table.rows()) {
    for (const { cells, line, fault, isOpenEnded } of batch) {
      if (fault) unreadable(line, fault)
      if (cells.some(isUndecoded)) unreadable(line, 'not UTF-8 text')
      if (isOpenEnded && lastCell.isCut(cells))
        refuse(
          line,
          'The file seems to be cut off in this row.',
          'Copy it again or, if it is whole, end it with a line break.'
        )
      const [source, sourceType, relation, target, targetType] = ENDS.map((name) =>
        unguardedNameIn(cells, columns[name])
      )
      if (!source || !target) refuse(line, 'The row has no source or no target.', 'Fill it in, or remove the row.')
      if (rows.length === MOST_ROWS)
        refuse(line, `The table has more than the limit of ${formatCount(MOST_ROWS)} pairs.`, 'Split it.')
      cells.length = header.length
      rows.push({ source, sourceType, relation, target, targetType, line, cells })
      lastCell.note(cells[lastCell.column])
    }
  }
  if (!rows.length) refuse(table.headerLine, 'There is no pair below the header.', 'Add a row for each pair to score.')
  return { header, rows }
}
