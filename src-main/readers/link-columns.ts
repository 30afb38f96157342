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

/** An unknown column whose name or values say that it holds times, or -1. */
async function unnamedTimeColumn(table: Table, keys: string[], known: number[]): Promise<number> {
  const rows = (await firstRows(table, ROWS_SAMPLED)).filter((row) => !row.fault)
  return keys.findIndex((key, column) => {
    if (known.includes(column) || NEVER_THE_TIME.test(key)) return false
    const kinds = rows.map(({ cells }) => spellingOf(cells[column])?.kind)
    const times = kinds.filter((kind) => kind && kind !== 'small number').length
    return times > rows.length / 2 || /(?<![a-z])(?:time|timestamp|date|datetime)(?![a-z])/i.test(table.header[column])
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
  const known = Object.values(columns).filter((column) => column >= 0)
  const twice = known.find((column) => keys.lastIndexOf(keys[column]) !== column)
  if (twice !== undefined) {
    throw refusal(`The header has the column ${quoted(table.header[twice])} twice.`, 'Rename or remove one of them.')
  }
  const suspect = isTimed ? -1 : await unnamedTimeColumn(table, keys, known)
  if (suspect >= 0) {
    throw refusal(
      `There is no column "time", but column ${suspect + 1}, ${quoted(table.header[suspect])}, seems to hold times.`,
      'Rename it to "time" to read events, or remove it to read links without times.'
    )
  }
  return columns
}
