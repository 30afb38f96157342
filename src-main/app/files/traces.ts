// Gathers the signals of several files.
import type { Period } from '#shared/events.ts'
import type { Trace } from '#shared/signals.ts'
import { rowAt } from '../../signals/history.ts'

/** Only the samples in the period. Traces that shared a time axis still do. */
export function tracesWithin(traces: Trace[], period?: Period): Trace[] {
  if (!period) return traces
  const axes = new Map<Float64Array, Float64Array>()
  return traces.flatMap((trace) => {
    const [from, until] = [period.from, period.until].map((time) => rowAt(trace, time - 1) + 1)
    const times = axes.get(trace.times) ?? trace.times.subarray(from, until)
    axes.set(trace.times, times)
    return from < until
      ? [{ ...trace, times, values: trace.values.subarray(from, until), records: trace.records.subarray(from, until) }]
      : []
  })
}

/** The time of each record that holds a sample, or NaN. Of side-by-side time axes, the first counts. */
export function timesByRecord(traces: Trace[], recordCount: number): Float64Array {
  const byRecord = new Float64Array(recordCount + 1).fill(NaN)
  for (const [{ times, records }] of [...Map.groupBy(traces, ({ records }) => records).values()].reverse())
    records.forEach((record, i) => (byRecord[record] = times[i]))
  return byRecord
}
