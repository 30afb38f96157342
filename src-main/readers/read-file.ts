import { readFile as readBytes } from 'node:fs/promises'
import { gunzipSync } from 'node:zlib'
import Papa from 'papaparse'
import { InputError } from '#shared/errors.ts'
import { DEFAULT_RELATION, DEFAULT_TYPE } from '#shared/events.ts'
import type { Reading, ReadOptions, Sink } from './reader.ts'

export async function readFile(path: string, sink: Sink, options: ReadOptions): Promise<Reading> {
  const file = options.shownAs ?? path
  const bytes = await readBytes(path).catch(() => {
    throw new InputError({ file, cause: 'The file cannot be opened.', remedy: 'Check its name.' })
  })
  const text = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString()
  const table = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true })
  const timed = table.meta.fields?.includes('time')
  let [record, used, first, last] = [0, 0, Infinity, -Infinity]
  for (const row of table.data) {
    record++
    const time = Date.parse(row.time)
    if (!row.source || !row.target || (timed && Number.isNaN(time))) continue
    used++
    const ends = {
      source: row.source,
      sourceType: row.source_type || DEFAULT_TYPE,
      relation: row.relation || DEFAULT_RELATION,
      target: row.target,
      targetType: row.target_type || DEFAULT_TYPE
    }
    if (timed) {
      first = Math.min(first, time)
      last = Math.max(last, time)
      sink.event({ ...ends, record, time })
    } else sink.link(ends, { record, count: Number(row.count ?? 1) })
  }
  if (!used) throw new InputError({ file, cause: 'No row is usable.', remedy: 'Choose an event or link table.' })
  options.onProgress?.(1)
  return {
    format: 'csv',
    kind: timed ? 'events' : 'network',
    records: record,
    used,
    skipped: used < record ? { 'bad row': record - used } : {},
    firstSkipped: {},
    first: timed ? new Date(first).toISOString() : null,
    last: timed ? new Date(last).toISOString() : null,
    assumedZone: null
  }
}
