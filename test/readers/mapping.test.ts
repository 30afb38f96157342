import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import type { Mapping } from '#shared/mapping.ts'
import { previewTable } from '../../src-main/readers/table-preview.ts'
import { folder, HEADER, lines, problemOf, read, ROWS } from './harness.ts'

const FLOWS = lines(
  'Firewall report',
  'Day;Clock;Src IP;Dst IP;Dst Port;Origin',
  '03/04/2026;08:05:09;10.0.0.5;fd00::7;502;x',
  '04/04/2026;09:00:00;10.0.0.5;10.0.0.7;;x'
)
const MAPPING: Mapping = {
  columns: { time: 'Clock', date: 'Day', source: 'src_ip', target: 'Dst IP', port: 'Dst Port' },
  values: { relation: 'connect', sourceType: 'host' }
}
const FROM = { source: '10.0.0.5', sourceType: 'host', relation: 'connect' }
const EVENTS = [
  { record: 1, time: Date.parse('2026-04-03T08:05:09Z'), ...FROM, target: '[fd00::7]:502', targetType: 'socket' },
  { record: 2, time: Date.parse('2026-04-04T09:00:00Z'), ...FROM, target: '10.0.0.7', targetType: 'host' }
]

describe('a table of unknown columns', () => {
  test('is refused with its columns and the options that would read it', async () => {
    const { place, cause, remedy, asks } = await problemOf(read(FLOWS))
    expect([place, asks]).toEqual(['line 2', 'columns'])
    expect(cause).toContain('"Day", "Clock", "Src IP", "Dst IP", "Dst Port", "Origin"')
    expect(remedy).toContain(
      '--map time=Clock --map date=Day --map source=Src_IP --map target=Dst_IP --map port=Dst_Port'
    )
  })

  test('is read by a mapping, and then by the one remembered for its header alone', async () => {
    const { events, mapping } = await read(FLOWS, { mapping: MAPPING, dateOrder: 'dmy' })
    expect(events).toEqual(EVENTS)
    const options = { remembered: [mapping!], dateOrder: 'dmy' as const }
    expect((await read(FLOWS.toLowerCase(), options)).events).toEqual(EVENTS)
    expect((await problemOf(read(FLOWS.replace('Origin', 'Rule'), options))).asks).toBe('columns')
    expect((await read(lines(HEADER, ...ROWS), options)).mapping).toBeUndefined()
  })

  test.each(['20000', '20,000', '20.000', '20 000', '20000.0'])('has the port %s read as 20000', async (port) => {
    const { events } = await read(FLOWS.replace('502', port), { mapping: MAPPING, dateOrder: 'dmy' })
    expect(events[0].target).toBe('[fd00::7]:20000')
  })

  test('is refused for a mapped column that it lacks', async () => {
    const mapping = { ...MAPPING, columns: { ...MAPPING.columns, port: 'Service' } }
    expect((await problemOf(read(FLOWS, { mapping }))).cause).toContain('no column "Service"')
  })

  test('gives links if it is mapped without a time', async () => {
    const mapping = { columns: { time: '', source: 'Origin', target: 'Dst IP' }, values: {} }
    expect((await read(FLOWS, { mapping })).links[0]).toMatchObject({
      source: 'x',
      relation: 'link',
      target: 'fd00::7'
    })
  })

  test('never has its first record taken for a header', async () => {
    expect((await problemOf(read(lines(...ROWS)))).cause).toContain('No header')
  })

  test('is previewed by a suggestion, once the order of day and month is given', async () => {
    const path = join(folder, 'flows.csv')
    writeFileSync(path, FLOWS)
    expect(await previewTable(path, { timeZone: 'UTC' })).toMatchObject({
      asksDateOrder: true,
      problem: { asks: 'dateOrder' }
    })
    const { links, problem } = await previewTable(path, { timeZone: 'UTC', dateOrder: 'dmy' })
    expect([links.map((link, i) => ({ ...link, record: i + 1 })), problem]).toEqual([EVENTS, null])
  })
})

describe('JSON as a table', () => {
  const objects = ROWS.map((row) => Object.fromEntries(row.split(',').map((cell, i) => [HEADER.split(',')[i], cell])))
  const asLines = lines(...objects.map((object) => JSON.stringify(object)))

  test.each([
    ['lines', asLines],
    ['lines below a comment', `// exported\n${asLines}`],
    ['an array on one line', JSON.stringify(objects)],
    ['an indented array', JSON.stringify(objects, null, 2)],
    ['indented objects', lines(...objects.map((object) => JSON.stringify(object, null, 2)))]
  ])('%s gives what the CSV gives, and counts a cut', async (_, text) => {
    expect((await read(text)).events).toEqual((await read(lines(HEADER, ...ROWS))).events)
    expect(await read(text.slice(0, -20))).toMatchObject({ used: 2, skipped: { truncated: 1 } })
  })

  test('a bad line costs only itself', async () => {
    expect(await read(`rest of a line"}\n${asLines}`)).toMatchObject({ used: 3, skipped: { 'not JSON': 1 } })
  })

  test('nested fields are mapped by their path', async () => {
    const text = lines('{"at":"2026-04-04T09:00:00Z","a":{"ip":"10.0.0.5"},"b":{"ip":"10.0.0.7","port":502}}')
    const columns = { time: 'at', source: 'a.ip', target: 'b.ip', port: 'b.port' }
    const { events } = await read(text, { mapping: { columns, values: MAPPING.values } })
    expect(events).toEqual([{ ...EVENTS[1], record: 1, target: '10.0.0.7:502', targetType: 'socket' }])
  })

  test('a column that first comes late is not dropped in silence', async () => {
    const text = `${'{"source":"a","target":"b"}\n'.repeat(1500)}{"source":"a","target":"b","count":7}\n`
    expect((await problemOf(read(text))).place).toBe('line 1501')
  })
})

describe('an encoding that is named', () => {
  const text = lines(HEADER, ...ROWS)
  const [before, after] = text.split('Müller').map((part) => Buffer.from(part))

  test.each([
    ['windows-1252', Buffer.from(text, 'latin1'), 'Müller'],
    ['shift_jis', Buffer.concat([before, Buffer.from('93639286', 'hex'), after]), '田中'],
    ['utf-16le', Buffer.from(text, 'utf16le'), 'Müller'],
    ['utf-16be', Buffer.from(text, 'utf16le').swap16(), 'Müller']
  ])('%s is asked for, and then read', async (encoding, bytes, name) => {
    expect((await problemOf(read(bytes))).asks).toBe('encoding')
    expect((await read(bytes, { encoding })).events).toEqual((await read(text.replace('Müller', name))).events)
  })

  test('gives way to a byte-order mark', async () => {
    expect((await read(`\uFEFF${text}`, { encoding: 'windows-1252' })).events[1].source).toBe('Müller')
  })
})
