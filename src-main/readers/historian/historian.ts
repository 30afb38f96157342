// A historian's export as a kind of table, whether it is text or a workbook.
import { DAY } from '../calendar.ts'
import type { DateOrder, ReadJob } from '../reader.ts'
import { keyOf, type Row, type TableKind } from '../table.ts'
import { quoted } from '../tally.ts'
import { SPREADSHEET_DAY_ZERO } from '../time-column.ts'
import { isClock, spellingOf } from '../time-spelling.ts'
import { filledIn, isMinutesAlone, mostly } from './body.ts'
import type { RowTaker } from './plain-rows.ts'
import { qualityOf, type IsGood } from './quality.ts'
import { SignalRows, type Export } from './signal-rows.ts'

function refuseRuinedTimes({ layout }: Export, { input }: ReadJob): void {
  for (const { time, date } of layout.blocks) {
    const cells = filledIn(layout.rows, time)
    const isMinutes = mostly(cells, isMinutesAlone)
    if (!isMinutes && (date >= 0 || !mostly(cells, isClock))) continue
    throw input.refusal({
      place: `line ${layout.headerLine + 1}`,
      cause: `Times such as ${quoted(cells[0])} have ${isMinutes ? 'lost their date and hour, as they do when a spreadsheet saves them as minutes and seconds' : 'no date'}.`,
      remedy: 'Export the file again with dates and times, and do not save it from a spreadsheet.'
    })
  }
}

/** WinCC writes each time again as millionths of a spreadsheet's day, which tells the day from the month. */
async function orderByDayNumber({ layout, table }: Export): Promise<DateOrder | undefined> {
  const column = layout.header.map(keyOf).indexOf('timems')
  if (column < 0 || column === layout.blocks[0].time) return undefined
  for await (const rows of table.rows()) {
    for (const { cells, fault } of rows) {
      const spelling = fault ? undefined : spellingOf(cells[layout.blocks[0].time])
      if (spelling?.kind === 'certain') return undefined
      if (spelling?.kind !== 'either order' || spelling.dmy === spelling.mdy) continue
      const shown = SPREADSHEET_DAY_ZERO + (Number(cells[column].replace(',', '.')) / 1e6) * DAY
      return (['dmy', 'mdy'] as const).find((order) => Math.abs(spelling[order] - shown) < DAY)
    }
  }
  return undefined
}

/** `unusualRows` may give plain rows straight to the taker. */
export const signalTable = (source: Export, unusualRows?: (taker: RowTaker) => AsyncIterable<Row[]>): TableKind => ({
  holdsSignals: true,
  fit: () => 0,

  async read(table, job) {
    const { input, sink, options, tally } = job
    if (!sink.signals) {
      throw input.refusal({
        cause: "The file holds sensors' values, and events or links are needed here.",
        remedy: 'Choose a log, a capture or a table of links. If it is one, say which column holds what, with --map.'
      })
    }
    refuseRuinedTimes(source, job)
    const qualities = new Map<number, IsGood>()
    for (const column of new Set(
      source.layout.blocks.flatMap(({ values }) => values.flatMap((value) => value.qualities))
    ))
      qualities.set(column, await qualityOf(table, column, input))
    const dateOrder = options.dateOrder ?? (await orderByDayNumber(source))
    const reader = new SignalRows(source, qualities, { ...job, options: { ...options, dateOrder } })
    for await (const rows of unusualRows?.(reader) ?? table.rows(true))
      for (const row of rows) while (!reader.take(row)) await reader.survey(row.line)
    const traces = reader.takeTraces()
    const [judge] = qualities.keys()
    if (tally.used > 0 && qualities.size > 0 && traces.every(({ values }) => values.every(Number.isNaN))) {
      throw input.refusal({
        cause: `No value is good. The column ${quoted(table.header[judge])} begins with ${quoted(source.layout.rows[0].at(judge) ?? '')}.`,
        remedy: 'If that means a good value, replace it with "Good", or remove the column.'
      })
    }
    if (tally.used > 0 && traces.length === 0)
      throw input.refusal({
        cause: 'No column holds a number or a state.',
        remedy: 'Export the values with their tags.'
      })
    if (tally.used > 0) sink.signals(traces)
    return 'signals'
  }
})
