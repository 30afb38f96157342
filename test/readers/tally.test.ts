import { expect, test } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../src-main/network/buckets.ts'
import { Tally } from '../../src-main/readers/tally.ts'

const MONDAY = Date.UTC(2026, 2, 2)
const every = (step: number, length: number) => Array.from({ length: length / step }, (_, i) => i * step)

function summaryOf(times: number[]) {
  const tally = new Tally()
  for (const time of times) tally.span(MONDAY + time)
  return tally.summary()
}

test("a gap is judged against the file's own rhythm", () => {
  const steady = every(MINUTE, DAY).filter((time) => time <= 3 * HOUR || time >= 4 * HOUR)
  expect(summaryOf(steady.toReversed()).gaps).toEqual({
    count: 1,
    longest: [{ from: '2026-03-02T03:00:00.000Z', until: '2026-03-02T04:00:00.000Z' }]
  })
  expect(summaryOf(every(6 * HOUR, 20 * DAY)).gaps).toBeUndefined()
  const office = every(5 * MINUTE, 28 * DAY).filter((time) => time % DAY < 9 * HOUR && time % (7 * DAY) < 5 * DAY)
  expect(summaryOf(office).gaps).toBeUndefined()
  expect(summaryOf(office.filter((time) => time < 7 * DAY || time >= 14 * DAY)).gaps?.count).toBe(1)
})

test('a wild time is outlying and makes no gap, and two campaigns are not', () => {
  const day = every(MINUTE, DAY)
  const wild = summaryOf([...day, 400 * DAY, -MONDAY])
  expect([wild.outlying, wild.gaps]).toEqual([{ records: 2, example: '1970-01-01T00:00:00.000Z' }, undefined])
  expect(summaryOf([...day, ...day.map((time) => time + 90 * DAY)]).outlying).toBeUndefined()
})

test('record numbers may come in any order, and each series has its own gaps', () => {
  const tally = new Tally()
  for (const number of [9, 8, 7, 1, 3, 2, 2]) tally.numbered('Security', number)
  for (const number of [4, 6, 5]) tally.numbered('Sysmon', number)
  expect(tally.summary().numberGaps).toEqual({
    count: 1,
    missing: 3,
    longest: [{ series: 'Security', from: 4, to: 6 }]
  })
})
