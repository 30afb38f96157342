import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Trace } from '#shared/signals.ts'
import { readFile } from '../../../src-main/readers/read-file.ts'
import type { ReadOptions } from '../../../src-main/readers/reader.ts'
import { folder } from '../harness.ts'

export async function readSignals(content: string | Uint8Array, options: Partial<ReadOptions> = {}) {
  const path = join(folder, 'export.dat')
  writeFileSync(path, content)
  const traces: Trace[] = []
  const sink = { event() {}, link() {}, signals: (given: Trace[]) => traces.push(...given) }
  const reading = await readFile(path, sink, { timeZone: 'UTC', ...options })
  return { ...reading, traces, values: Object.fromEntries(traces.map(({ name, values }) => [name, [...values]])) }
}

export const timesOf = ({ times }: Trace) => [...times].map((time) => new Date(time).toISOString().slice(0, 19))
