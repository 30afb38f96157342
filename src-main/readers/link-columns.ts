// Which column of an event or link table holds what.
import type { Input } from './input.ts'
import { firstRows, keyOf, type Table } from './table.ts'
import { quoted } from './tally.ts'
import { timeColumnOf } from './time-column.ts'
import { spellingOf } from './time-spelling.ts'

/** -1 for a column that is not there. */
export type LinkColumns = Record<
  'time' | 'source' | 'sourceType' | 'relation' | 'target' | 'targetType' | 'count',
  number
>

const ROWS_SAMPLED = 20

/** Columns that a link table may have without their being the time of an event. */
const NEVER_THE_TIME = /^(?:label|(?:first|last)(?:seen)?(?:utc)?)$/

export function columnsOf(keys: string[]): LinkColumns {
  const time = timeColumnOf(keys)
  return {
    time,
    source: keys.indexOf('source'),
    sourceType: keys.indexOf('sourcetype'),
    relation: keys.indexOf('relation'),
    target: keys.indexOf('target'),
    targetType: keys.indexOf('targettype'),
    count: time < 0 ? keys.indexOf('count') : -1
  }
}

const CLOCK = /^\s*\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]m)?\s*$/i
const TIME_WORD = /(?<![a-z])(?:time|timestamp|date|datetime)(?![a-z])/i

const isTime = (cell: string): boolean => ![undefined, 'small number'].includes(spellingOf(cell)?.kind)

/** An unknown column that holds the times, or the times of day that a column of dates lacks; else -1. */
async function unnamedTimeColumn(table: Table, keys: string[], columns: LinkColumns): Promise<number> {
  const isTimed = columns.time >= 0
  if (isTimed && keys[columns.time].includes('time')) return -1
  const rows = (await firstRows(table, ROWS_SAMPLED)).filter((row) => !row.fault)
  const mostly = (column: number, test: (cell: string) => boolean): boolean =>
    rows.filter(({ cells }) => test(cells[column])).length > rows.length / 2
  if (isTimed && mostly(columns.time, (cell) => cell.includes(':'))) return -1
  return keys.findIndex((key, column) => {
    if (Object.values(columns).includes(column) || NEVER_THE_TIME.test(key)) return false
    if (mostly(column, (cell) => CLOCK.test(cell))) return true
    return !isTimed && (TIME_WORD.test(table.header[column]) || mostly(column, isTime))
  })
}

export function refuseRepeatedColumn({ header, headerLine }: Table, columns: LinkColumns, input: Input): void {
  const keys = header.map(keyOf)
  const twice = Object.values(columns).find((column) => column >= 0 && keys.lastIndexOf(keys[column]) !== column)
  if (twice === undefined) return
  throw input.refusal({
    place: `line ${headerLine}`,
    cause: `The header has the column ${quoted(header[twice])} twice.`,
    remedy: 'Rename or remove one of them.'
  })
}

export async function checkedColumns(table: Table, input: Input): Promise<LinkColumns> {
  const refusal = (cause: string, remedy: string): Error =>
    input.refusal({ place: `line ${table.headerLine}`, cause, remedy })
  const keys = table.header.map(keyOf)
  const columns = columnsOf(keys)
  const isTimed = columns.time >= 0
  const needed = isTimed ? (['source', 'relation', 'target'] as const) : (['source', 'target'] as const)
  const missing = needed.filter((name) => columns[name] < 0).map(quoted)
  if (missing.length > 0) {
    throw refusal(
      `The header ${quoted(table.header.join(', '))} has no column ${missing.join(' or ')}.`,
      'Add or rename the column: an event table needs time, source, relation and target; a link table, source and target.'
    )
  }
  refuseRepeatedColumn(table, columns, input)
  const suspect = await unnamedTimeColumn(table, keys, columns)
  if (suspect >= 0) {
    throw refusal(
      `There is no column "time", but column ${suspect + 1}, ${quoted(table.header[suspect])}, seems to hold times.`,
      'Rename it to "time" if it tells when each event happened. If not, remove it.'
    )
  }
  return columns
}
