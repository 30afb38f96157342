// Overlapping exports of signals count once: of two good values for one signal and time, the first imported stays.
import type { Trace } from '#shared/signals.ts'
import { gather, indicesWhere } from '../../compute/arrays.ts'
import type { Reading } from '../../readers/reader.ts'
import type { Series } from '../../signals/history.ts'
import { loadSignals } from '../../store/signals.ts'
import type { Sql } from '../../store/sql.ts'
import type { ReadFile } from '../files/together.ts'

/** What a sample is beside the earlier ones. A record is what the highest of its samples is. */
const [SAME, DIFFERENT, NEW] = [1, 2, 3]
const REASONS = { duplicate: SAME, 'duplicate time with another value': DIFFERENT }

interface Earlier {
  /** From the files before it in the same delivery. */
  taken: Series[]
  /** The imports that are being read again. */
  leftOut: number[]
}

/** It puts the earlier value in place of one that differs. */
function statesOf({ times, values }: Trace, earlier: Series[]): Uint8Array {
  const states = new Uint8Array(times.length).fill(NEW)
  for (const other of earlier)
    for (let row = 0, at = 0; row < times.length; row++) {
      while (other.times[at] < times[row]) at++
      if (other.times[at] !== times[row]) continue
      const [value, known] = [values[row], other.values[at]]
      if (Number.isNaN(known) && !Number.isNaN(value)) continue
      states[row] = value === known || Number.isNaN(value) ? SAME : DIFFERENT
      values[row] = known
    }
  return states
}

function countedAsSkipped(reading: Reading, traces: Trace[], states: Uint8Array[]): Reading {
  const ofRecord = new Uint8Array(reading.records + 1)
  traces.forEach(({ records }, i) =>
    records.forEach((record, row) => (ofRecord[record] = Math.max(ofRecord[record], states[i][row])))
  )
  const counted = { ...reading, skipped: { ...reading.skipped } }
  for (const [reason, state] of Object.entries(REASONS)) {
    const count = ofRecord.filter((one) => one === state).length
    if (count) counted.skipped[reason] = (counted.skipped[reason] ?? 0) + count
    counted.used -= count
  }
  return counted
}

/** Signals that share their times go on doing so: a row stays if any of them is new in it. */
function newRowsOf(traces: Trace[], states: Uint8Array[]): Series[] {
  return [...Map.groupBy(traces.keys(), (i) => traces[i].times)].flatMap(([all, sharing]) => {
    const rows = indicesWhere(all.length, (row) => sharing.some((i) => states[i][row] === NEW))
    const times = gather(all, rows)
    return rows.length ? sharing.map((i) => ({ ...traces[i], times, values: gather(traces[i].values, rows) })) : []
  })
}

export function withoutRepeats(
  db: Sql,
  traces: Trace[],
  reading: Reading,
  { taken, leftOut }: Earlier
): Omit<ReadFile, 'file'> & { series: Series[] } {
  const filled = traces.filter(({ times }) => times.length)
  const first = filled.reduce((time, { times }) => Math.min(time, times[0]), Infinity)
  const last = filled.reduce((time, { times }) => Math.max(time, times.at(-1)!), -Infinity)
  const extent = { stretches: filled.length ? [{ first, last, count: reading.used }] : [], hosts: null }
  const names = filled.map(({ name }) => name)
  const meeting = [
    ...db.read(() => loadSignals(db, names, { from: first, until: last + 1 }, leftOut)),
    ...taken.filter(({ times }) => times[0] <= last && times.at(-1)! >= first)
  ]
  const earlier = Map.groupBy(meeting, ({ name }) => name)
  const states = meeting.length ? filled.map((trace) => statesOf(trace, earlier.get(trace.name) ?? [])) : []
  if (!states.some((ofTrace) => ofTrace.some((state) => state !== NEW))) return { reading, extent, series: filled }
  return {
    reading: countedAsSkipped(reading, filled, states),
    extent,
    duplicates: Buffer.concat(states),
    series: newRowsOf(filled, states)
  }
}
