import type { Problem } from '#shared/errors.ts'
import type { Receipt } from '#shared/events.ts'
import type { NetworkSize } from '../../network/learner.ts'
import { entityCount, linkCount, type Network } from '../../network/network.ts'
import type { Reading } from '../../readers/reader.ts'
import { iso } from '../../readers/timeline.ts'
import type { ReadFile } from './together.ts'

export const sizedReceipt = (reading: Reading, size: NetworkSize, signals = 0): Receipt => ({
  ...reading,
  ...size,
  signals
})

export const receiptOf = (reading: Reading, network: Network): Receipt =>
  sizedReceipt(reading, { entities: entityCount(network), links: linkCount(network) }, network.signals?.signals.length)

/** A .plnet's records are its links. */
export function readingOfPlnet(network: Network): Reading {
  const { period } = network.exposure
  const records = linkCount(network)
  return {
    format: 'plnet',
    kind: 'network',
    records,
    used: records,
    skipped: {},
    firstSkipped: {},
    first: period && iso(period.from),
    last: period && iso(period.until - 1),
    assumedZone: null
  }
}

/** Gaps and outlying times are judged within a file, so the sum of several has none. */
function summed(read: ReadFile[]): Reading {
  const readings = read.map(({ reading }) => reading)
  const skipped: Reading['skipped'] = {}
  const firstSkipped: Reading['firstSkipped'] = {}
  for (const { file, reading } of read) {
    for (const [reason, count] of Object.entries(reading.skipped)) skipped[reason] = (skipped[reason] ?? 0) + count
    for (const [reason, place] of Object.entries(reading.firstSkipped))
      firstSkipped[reason] ??= `${file.name}, ${place}`
  }
  const times = readings
    .flatMap(({ first, last }) => (first && last ? [Date.parse(first), Date.parse(last)] : []))
    .sort((a, b) => a - b)
  return {
    format: [...new Set(readings.map(({ format }) => format))].sort().join(', '),
    kind: (readings.find(({ kind }) => kind === 'events') ?? readings[0]).kind,
    records: readings.reduce((sum, { records }) => sum + records, 0),
    used: readings.reduce((sum, { used }) => sum + used, 0),
    skipped,
    firstSkipped,
    first: times.length ? iso(times[0]) : null,
    last: times.length ? iso(times.at(-1)!) : null,
    assumedZone: readings.find(({ assumedZone }) => assumedZone)?.assumedZone ?? null
  }
}

export const receiptOfAll = (read: ReadFile[], refused: Problem[], network: Network): Receipt => ({
  ...receiptOf(read.length === 1 ? read[0].reading : summed(read), network),
  ...(refused.length > 0 && { refused })
})
