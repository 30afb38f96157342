import { describe, expect, test } from 'vitest'
import type { ReadOptions } from '../../src-main/readers/reader.ts'
import { lines, problemOf, read } from './harness.ts'

const table = (times: string[]) => lines('time;source;relation;target', ...times.map((time) => `${time};a;r;b`))

async function timesOf(times: string[], options: Partial<ReadOptions> = {}) {
  return (await read(table(times), options)).events.map((event) => new Date(event.time).toISOString())
}

const SPELLINGS = {
  '2026-03-14T14:05:09.000Z': [
    ...['2026-03-14T14:05:09', '2026-03-14t14:05:09z', '2026-03-14 15:05:09+01:00', '2026-03-14 09:05:09 -0500'],
    ...['2026-03-14T19:35:09+0530', '2026-03-14T16:05:09+02', '2026-03-14 14:05:09 UTC', '2026-03-14 15:05:09 CET'],
    ...['2026-03-14T15:05:09+01:00[Europe/Oslo]', '2026-03-14 15:05:09 Europe/Oslo', '2026-03-14 15:05:09 GMT+1'],
    ...['20260314T140509Z', '20260314T150509+01:00', '20260314140509', '20260314 14:05:09', '2026-03-14_14-05-09'],
    ...['2026-W11-6T14:05:09Z', '2026-073T14:05:09Z', '2026/3/14 14:05:09', '2026.03.14 14:05:09', '1773497109'],
    ...['14 March 2026 14:05:09', 'Mar 14, 2026, 2:05:09\u202fPM', 'Saturday, March 14th, 2026 at 2:05:09 p.m.'],
    ...['14-Mar-26 14:05:09', '14/Mar/2026:15:05:09 +0100', 'Sat, 14 Mar 2026 14:05:09 GMT', '[2026-03-14 14:05:09]'],
    ...['Sat Mar 14 14:05:09 UTC 2026', 'Sat Mar 14 2026 15:05:09 GMT+0100 (Central European Standard Time)'],
    ...[
      '14.03.2026 14:05:09',
      '14.3.2026 14.05.09',
      '3/14/2026 2:05:09 PM',
      '14/03/26 14:05:09',
      "'2026-03-14 14:05:09"
    ],
    ...['14:05:09 14.03.2026', '46095.5869097222']
  ],
  '2026-03-14T14:05:09.120Z': [
    ...['2026-03-14T14:05:09.12Z', '2026-03-14T14:05:09.120999999Z', '2026-03-14 14:05:09,120', '1773497109.12'],
    ...['1773497109120', '1773497109120999', '1773497109120999999']
  ],
  '2026-03-14T00:00:00.000Z': [
    '2026-03-14',
    '20260314',
    '2026-03-13T24:00:00',
    '3/14/2026 12:00 AM',
    '14 Mar 2026 12 am'
  ],
  '2026-03-14T12:00:00.000Z': ['2026-03-14T12Z', '2026-03-14T12:00', '3/14/2026 12:00 PM', '202603141200']
}

test.each(Object.entries(SPELLINGS).flatMap(([time, texts]) => texts.map((text) => [text, time])))(
  '%s is %s',
  async (text, time) => {
    expect(await timesOf([text])).toEqual([time])
  }
)

test.each([
  ...['2026-02-30T00:00:00Z', '2026-02-29 00:00', '31 Apr 2026', '31/31/2026', '2026-13-01', '2026-03-14T25:00:00Z'],
  ...['2026-03-14 10:61', '3/14/2026 13:00 PM', '2026-03-14 14:05:09 CST', '2026-03-14 14:05 Europe/Nowhere'],
  ...['26-03-14 14:05', 'Mar 14 14:05:09', '14:05:09', '1.7735E+12', '0001-01-01T00:00:00Z', '46095', '0', '', 'soon']
])('"%s" is an unreadable time', async (text) => {
  expect((await read(table(['2026-03-14T14:05:09Z', text]))).skipped).toEqual({ 'unreadable time': 1 })
})

describe('zones', () => {
  const oslo = { timeZone: 'Europe/Oslo' }

  test('the receipt names the zone only if a time lacked one', async () => {
    expect(await read(table(['2026-07-01 12:00:00']), oslo)).toMatchObject({
      first: '2026-07-01T10:00:00.000Z',
      assumedZone: 'Europe/Oslo'
    })
    expect((await read(table(['2026-07-01T12:00:00Z', '1773497109']), oslo)).assumedZone).toBeNull()
  })

  test('the hour that comes twice follows the order of the rows, oldest or newest first', async () => {
    const shown = ['01:50', '02:10', '02:50', '02:10', '02:50', '03:10', '03:50'].map((clock) => `2026-10-25 ${clock}`)
    const times = await timesOf(shown, oslo)
    expect(times.map((time) => time.slice(11, 16)).join(' ')).toBe('23:50 00:10 00:50 01:10 01:50 02:10 02:50')
    expect(await timesOf(shown.toReversed(), oslo)).toEqual(times.toReversed())
  })

  test('the clocks go forward', async () => {
    const times = await timesOf(['2026-03-29 01:59', '2026-03-29 02:30', '2026-03-29 03:00'], oslo)
    expect(times.map((time) => time.slice(11, 16))).toEqual(['00:59', '01:30', '01:00'])
  })

  test('a column may say that it is UTC, and a date may have its own column', async () => {
    const result = await read(lines('Date,Time (UTC),source,relation,target', '14.03.2026,14:05,a,r,b'), oslo)
    expect(result).toMatchObject({ first: '2026-03-14T14:05:00.000Z', assumedZone: null })
  })
})

describe('day and month', () => {
  test('the last row settles the first', async () => {
    const many = Array<string>(10_000).fill('01/02/2026')
    expect((await timesOf([...many, '13/02/2026']))[0]).toBe('2026-02-01T00:00:00.000Z')
    expect((await timesOf([...many, '02/13/2026']))[0]).toBe('2026-01-02T00:00:00.000Z')
  })

  test.each([
    [['01/02/2026', '03/02/2026'], 'no other date'],
    [['13/02/2026', '02/13/2026'], 'line 3 has the month first'],
    [['26/03/01', '26/03/02'], 'begin or end with its year']
  ])('%j is refused', async (times, cause) => {
    const problem = await problemOf(read(table(times)))
    expect(problem.place).toBe('line 2')
    expect(problem.cause).toContain(times[0])
    expect(problem.cause).toContain(cause)
    expect(problem.remedy).toContain('--date-order')
  })

  test('the option decides, and a date against it is skipped', async () => {
    expect(await timesOf(['01/02/2026', '13/02/2026'], { dateOrder: 'mdy' })).toEqual(['2026-01-02T00:00:00.000Z'])
  })
})

test('seconds since a start are not taken for days of a spreadsheet', async () => {
  expect((await problemOf(read(table(['0', '40000', '80000'])))).cause).toContain('unreadable time')
  expect((await problemOf(read(table(['40000', '50000'])))).cause).toContain('unreadable time')
})
