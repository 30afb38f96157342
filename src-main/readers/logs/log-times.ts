// A log's times are read as a table's are.
import type { ReadJob } from '../reader.ts'
import type { Row, Table } from '../table.ts'
import { linesOf } from '../text.ts'
import { TimeColumn } from '../time-column.ts'

/** `timeIn` finds the time in a line, for the survey that settles day and month. */
export function logTimes(job: ReadJob, timeIn: (text: string) => string = () => ''): TimeColumn {
  async function* rows(): AsyncGenerator<Row[]> {
    let line = 0
    for await (const { lines } of linesOf(job.input))
      yield lines.map((text) => ({ cells: [timeIn(text)], line: ++line, fault: undefined, isOpenEnded: false }))
  }
  const table: Table = { header: ['time'], headerLine: 0, rows }
  return new TimeColumn(table, 0, job)
}

/** For a time that `read` could not read before the survey. */
export async function surveyed(times: TimeColumn, text: string): Promise<number> {
  await times.survey()
  return times.read(text)
}

const LATEST = Date.UTC(2200, 0)

/** Seconds since 1970, or milliseconds where they are too many. A replayed capture may begin at 0. */
export function sinceEpoch(count: number): number {
  const time = count * 1000 < LATEST ? Math.floor(count * 1000 + 0.0005) : Math.floor(count)
  return time >= 0 && time < LATEST ? time : NaN
}
