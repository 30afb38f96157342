// Which column of an event or link table holds what.
import { type ColumnRole, type FixedRole, type Mapping } from '#shared/mapping.ts'
import type { Input } from './input.ts'
import { asOptions, suggestMapping } from './mapping-suggestion.ts'
import { firstRows, keyOf, type Table } from './table.ts'
import { quoted } from './tally.ts'
import { dateColumnOf, timeColumnOf } from './time-column.ts'
import { isClock, isTime } from './time-spelling.ts'

/** -1 for a column that is not there. */
export type LinkColumns = Record<ColumnRole, number>

const ROWS_SAMPLED = 20
const MOST_NAMES_LISTED = 60

/** Columns that a link table may have without their being the time of an event. */
const NEVER_THE_TIME = /^(?:label|(?:first|last)(?:seen)?(?:utc)?)$/

const namedColumn = (name: string, keys: string[], header: string[]): number =>
  header.includes(name) || !keyOf(name) ? header.indexOf(name) : keys.indexOf(keyOf(name))

export function columnsOf(keys: string[], mapping?: Mapping, header: string[] = []): LinkColumns {
  const columnOf = (role: ColumnRole, usual: number): number => {
    const name = mapping?.columns[role]
    if (name === undefined) return usual
    return name === '' ? -1 : namedColumn(name, keys, header)
  }
  const named = (role: ColumnRole): number =>
    columnOf(role, mapping?.values[role as FixedRole] ? -1 : keys.indexOf(keyOf(role)))
  const clock = columnOf('time', timeColumnOf(keys))
  const date = columnOf('date', clock < 0 ? -1 : dateColumnOf(keys, clock))
  const time = clock < 0 && !mapping?.columns.time ? date : clock
  return {
    time,
    date: date === time ? -1 : date,
    source: named('source'),
    sourceType: named('sourceType'),
    relation: named('relation'),
    target: named('target'),
    targetType: named('targetType'),
    port: columnOf('port', -1),
    count: time < 0 ? named('count') : -1
  }
}

const TIME_WORD = /(?<![a-z])(?:time|timestamp|date|datetime)(?![a-z])/i

/** An unknown column that holds the times, or the times of day that a column of dates lacks; else -1. */
function unnamedTimeColumn(header: string[], rows: string[][], columns: LinkColumns): number {
  const keys = header.map(keyOf)
  const isTimed = columns.time >= 0
  if (isTimed && keys[columns.time].includes('time')) return -1
  const mostly = (column: number, test: (cell: string) => boolean): boolean =>
    rows.filter((cells) => test(cells[column])).length > rows.length / 2
  if (isTimed && mostly(columns.time, (cell) => cell.includes(':'))) return -1
  return keys.findIndex((key, column) => {
    if (Object.values(columns).includes(column) || NEVER_THE_TIME.test(key)) return false
    if (mostly(column, isClock)) return true
    return !isTimed && (TIME_WORD.test(header[column]) || mostly(column, isTime))
  })
}

export function refuseRepeatedColumn(
  { header, headerLine }: Table,
  columns: LinkColumns,
  input: Input,
  mapping?: Mapping
): void {
  // A name that is given letter for letter tells apart columns such as "Name" and "name".
  const exact = Object.values(mapping?.columns ?? {})
  const keys = header.map((name) => (exact.includes(name) ? `=${name}` : keyOf(name)))
  const twice = Object.values(columns).find((column) => column >= 0 && keys.lastIndexOf(keys[column]) !== column)
  if (twice === undefined) return
  throw input.refusal({
    place: `line ${headerLine}`,
    cause: `The header has the column ${quoted(header[twice])} twice.`,
    remedy: 'Rename or remove one of them.'
  })
}

export const sampleOf = async (table: Table): Promise<string[][]> =>
  (await firstRows(table, ROWS_SAMPLED)).filter((row) => !row.fault).map((row) => row.cells)

/** What is wrong with the columns, if anything. */
function lackOf(header: string[], columns: LinkColumns, mapping?: Mapping): string | undefined {
  const keys = header.map(keyOf)
  const unknown = Object.values(mapping?.columns ?? {}).filter((name) => name && namedColumn(name, keys, header) < 0)
  const needsRelation = columns.time >= 0 && !mapping?.values.relation
  const needed = needsRelation ? (['source', 'relation', 'target'] as const) : (['source', 'target'] as const)
  const missing = unknown.length > 0 ? unknown : needed.filter((role) => columns[role] < 0)
  if (missing.length > 0) return `The header has no column ${missing.map(quoted).join(' or ')}.`
  const { time, date, ...others } = columns
  const isShared = Object.values(others).some((column) => column >= 0 && (column === time || column === date))
  return isShared ? 'One column is given both as the time and as something else.' : undefined
}

export async function checkedColumns(table: Table, input: Input, mapping?: Mapping): Promise<LinkColumns> {
  const { header } = table
  const columns = columnsOf(header.map(keyOf), mapping, header)
  const rows = await sampleOf(table)
  const refusal = (cause: string, remedy: string): Error =>
    input.refusal({ place: `line ${table.headerLine}`, cause, remedy, asks: 'columns' })
  const lack = lackOf(header, columns, mapping)
  if (lack) {
    const names = header.slice(0, MOST_NAMES_LISTED).map(quoted).join(', ')
    const emptiness = (await firstRows(table, 1)).length > 0 ? '' : 'The table has no rows. '
    throw refusal(
      `${emptiness}${lack} Its columns are ${names}${header.length > MOST_NAMES_LISTED ? ' and more' : ''}.`,
      `Say which column holds what, with --map and --fill. Check this guess: ${asOptions(suggestMapping(header, rows))}`
    )
  }
  refuseRepeatedColumn(table, columns, input, mapping)
  const suspect = mapping?.columns.time === undefined ? unnamedTimeColumn(header, rows, columns) : -1
  if (suspect >= 0) {
    const option = asOptions({ columns: { time: header[suspect] }, values: {} })
    throw refusal(
      `There is no column "time", but column ${suspect + 1}, ${quoted(header[suspect])}, seems to hold times.`,
      `If it tells when each event happened, rename it to "time" or give ${option || '--map'}. If not, remove it or give --map time=`
    )
  }
  return columns
}
