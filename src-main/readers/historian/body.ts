// Where an export's rows of samples begin, and which of their columns hold times.
import { keyOf } from '../table.ts'
import { isClock, isTime } from '../time-spelling.ts'
import { isNumber } from './numbers.ts'

export interface Line {
  /** Trimmed. */
  cells: string[]
  line: number
}

export interface Axis {
  time: number
  /** Where the date stands apart from the time of day, else -1. */
  date: number
}

export interface Body {
  /** Titles and header rows. */
  above: string[][]
  /** The last line that is no record. */
  headerLine: number
  rows: string[][]
  axes: Axis[]
}

export const TIME_KEY =
  /^(?:utc|local|sample)?(?:time|timestamp|timestring|tstamp|ts|datetime|dateandtime|date|zeit|zeitstempel|datum|fecha|epoch|unixtime)(?:utc|local|s|ms)?$/

export const filledIn = (rows: string[][], column: number): string[] =>
  rows.map((cells) => cells.at(column) ?? '').filter(Boolean)

export const mostly = (cells: string[], test: (cell: string) => boolean): boolean =>
  cells.filter(test).length > cells.length / 2

/** A bare number could be a time only by its column's name. */
const isWrittenTime = (cell: string): boolean =>
  /\d\D+\d/.test(cell) &&
  !/^[-+]?\d*[.,]?\d*(?:e[-+]?\d+)?$/i.test(cell) &&
  (isTime(cell) || isClock(cell) || isMinutesAlone(cell))

/** What a spreadsheet leaves of a time that has fractions of a second. */
export const isMinutesAlone = (cell: string): boolean => /^\d\d:\d\d[.,]\d+$/.test(cell)

function axesAmong(columns: number[], rows: string[][], above: string[][]): Axis[] {
  const holdsClocks = (column: number): boolean => mostly(filledIn(rows, column), isClock)
  const isUtc = (column: number): boolean => above.some((cells) => /utc/i.test(cells.at(column) ?? ''))
  const axes: Axis[] = []
  for (const column of columns) {
    const before = axes.at(-1)
    if (!before || !columns.includes(column - 1)) axes.push({ time: column, date: -1 })
    else if (before.date >= 0) continue
    else if (holdsClocks(column) && !holdsClocks(before.time)) [before.date, before.time] = [before.time, column]
    else if (holdsClocks(before.time) && !holdsClocks(column)) before.date = column
    else if (isUtc(column) || !mostly(filledIn(rows, before.time), (cell) => cell.includes(':'))) before.time = column
  }
  return axes
}

function bodyFrom(lines: Line[], start: number, timeColumns: (rows: string[][]) => number[]): Body | undefined {
  const cells = lines.map((line) => line.cells)
  const [above, rows] = [cells.slice(0, start), cells.slice(start)]
  const axes = axesAmong(timeColumns(rows), rows, above)
  return axes.length > 0 ? { above, rows, axes, headerLine: lines[start].line - 1 } : undefined
}

/** For times that are numbers, or are ruined. */
function bodyByName(lines: Line[]): Body | undefined {
  const isTimeName = (cell: string): boolean => TIME_KEY.test(keyOf(cell))
  const named = lines.findIndex(({ cells }) => cells.length > 1 && cells.some(isTimeName))
  if (named < 0) return undefined
  const columns = lines[named].cells.flatMap((cell, column) => (isTimeName(cell) ? column : []))
  const start = lines.findIndex(({ cells }, at) => at > named && /^#|\d/.test(cells.at(columns[0]) ?? ''))
  return start < 0 ? undefined : bodyFrom(lines, start, () => columns)
}

export function bodyOf(lines: Line[]): Body | undefined {
  const counts = new Map<number, number>()
  for (const { cells } of lines)
    for (const [column, cell] of cells.entries())
      if (isWrittenTime(cell)) counts.set(column, (counts.get(column) ?? 0) + 1)
  const columns = [...counts.keys()].sort((a, b) => a - b)
  const main = columns.toSorted((a, b) => counts.get(b)! - counts.get(a)!).at(0) ?? -1
  const isTimed = (at: number): boolean => main >= 0 && isWrittenTime(lines.at(at)?.cells.at(main) ?? '')
  const filledAt = (at: number): string[] => lines[at].cells.filter(Boolean)
  const isCaption = (at: number): boolean => !isTimed(at + 1) && !filledAt(at).some(isNumber) && at + 1 < lines.length
  // A title may hold a date too, but stands above the row that names the time.
  const named = lines.findIndex(
    ({ cells }) => cells.filter(Boolean).length > 1 && TIME_KEY.test(keyOf(cells.at(main) ?? ''))
  )
  let start = lines.findIndex((_, at) => at > named && isTimed(at) && (named >= 0 || !isCaption(at)))
  if (start < 0) return bodyByName(lines)
  // A first record whose time is damaged is no header.
  const isDamaged = (at: number): boolean =>
    named >= 0
      ? at > named && filledAt(at).some(isNumber) && !/^[\p{L} .:]+$/u.test(lines[at].cells.at(main) ?? '')
      : /^\d/.test(lines[at].cells.at(main) ?? '') && filledAt(at).some(isNumber)
  while (start > 0 && isDamaged(start - 1)) start--
  const holdsTimes = (rows: string[][], column: number): boolean =>
    (column === main && named >= 0) || mostly(filledIn(rows, column), isWrittenTime)
  return bodyFrom(lines, start, (rows) => columns.filter((column) => holdsTimes(rows, column))) ?? bodyByName(lines)
}
