import { expect, test } from 'vitest'
import { detectFiles } from '../../src-main/app/files/detect.ts'
import { FILE_CONTEXT, temporaryFolder } from './fixtures.ts'

test('a baseline of events alone checks no signals, and one of signals alone no events', async () => {
  const { path, write } = temporaryFolder()
  const table = (header: string, row: (i: number) => string) =>
    [
      header,
      ...Array.from({ length: 30 }, (_, i) => `${new Date(Date.UTC(2026, 2, 2, 0, i)).toISOString()},${row(i)}`)
    ].join('\n') + '\n'
  const events = write(
    'events.csv',
    table('time,source,source_type,relation,target,target_type', () => 'hmi,host,reads,plc,host')
  )
  const signals = write(
    'signals.csv',
    table('time,flow,level', (i) => `${Math.sin(i)},${Math.cos(i)}`)
  )
  const detect = (file: string, baseline: string) =>
    detectFiles({ files: [file], baseline, out: path('findings.json'), slice: false }, FILE_CONTEXT)

  await expect(detect(events, signals)).rejects.toThrow(/signals\.csv.*only signals/)
  await expect(detect(signals, events)).rejects.toThrow(/the baseline has none/)
  expect(await detect(events, events)).toMatchObject({ events: 30, findings: [] })
})
