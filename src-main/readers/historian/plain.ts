// The plain signal table: `time`, then a column a signal.
import type { ReadJob } from '../reader.ts'
import { firstRows, keyOf, type Table } from '../table.ts'
import { TimeColumn } from '../time-column.ts'

const signalColumns = ({ header }: Table): number[] =>
  header.flatMap((name, column) => (column === 0 || /^(?:label|causes)$/.test(name) ? [] : column))

export async function isPlainSignals(table: Table): Promise<boolean> {
  const keys = table.header.map(keyOf)
  if (keys[0] !== 'time' || keys.includes('source') || keys.length < 2) return false
  const rows = await firstRows(table, 20)
  return rows.length > 0 && signalColumns(table).every((at) => rows.every(({ cells }) => !isNaN(Number(cells[at]))))
}

export async function readPlainSignals(table: Table, job: ReadJob): Promise<'signals'> {
  const { sink, tally, input } = job
  if (!sink.signals) throw input.refusal({ cause: 'The file holds signals.', remedy: 'Choose a file of events.' })
  const clock = new TimeColumn(table, 0, job)
  const columns = signalColumns(table)
  const samples: { time: number; record: number; values: number[] }[] = []
  for await (const rows of table.rows(true)) {
    for (const { cells, fault, line } of rows) {
      const time = clock.read(clock.textOf(cells))
      tally.span(time)
      if (fault || Number.isNaN(time)) tally.skip(fault ?? 'unreadable time', `line ${line}`)
      else samples.push({ time, record: tally.use(), values: columns.map((at) => parseFloat(cells[at])) })
    }
  }
  samples.sort((a, b) => a.time - b.time)
  const times = Float64Array.from(samples, ({ time }) => time)
  const records = Int32Array.from(samples, ({ record }) => record)
  const valuesOf = (at: number): Float64Array => Float64Array.from(samples, ({ values }) => values[at])
  sink.signals(
    columns.map((column, at) => ({ name: table.header[column], unit: '', times, records, values: valuesOf(at) }))
  )
  return 'signals'
}
