import { expect, test } from 'vitest'
import { csvChunks } from '../../src-main/exchange/csv.ts'
import { lines, problemOf, read } from './harness.ts'

test('two columns make a link table', async () => {
  expect(await read(lines('target,source', 'b,#a', 'c,report'))).toMatchObject({
    kind: 'network',
    first: null,
    links: [
      { source: '#a', sourceType: 'entity', relation: 'link', target: 'b', targetType: 'entity', record: 1, count: 1 },
      { source: 'report' }
    ]
  })
})

test('names that look like a comment or a footer are records in a row of the right shape', async () => {
  const { links } = await read(lines('source,target,source_type,target_type', '#a,b,,', 'report,b,,'))
  expect(links.map((link) => link.source)).toEqual(['#a', 'report'])
})

test('counts are whole numbers, however grouped', async () => {
  const counts = ['0', '', '12.0', '1,200', '1 200', '1.200.000', '1.2E+03', '-1', '2.5', 'many']
  const { links, skipped } = await read(lines('source;target;count', ...counts.map((count) => `a;b;${count}`)))
  expect(links.map((link) => link.count)).toEqual([0, 1, 12, 1200, 1200, 1_200_000, 1200])
  expect(skipped).toEqual({ 'unreadable count': 3 })
})

test('a count that can be read in two ways is refused', async () => {
  const problem = await problemOf(read(lines('source;target;count', 'a;b;1.200')))
  expect(problem.place).toBe('line 2')
  expect(problem.cause).toContain('"1.200"')
})

test('an export reads back, without its guards against formulas', async () => {
  const names = ['=1+1', '+a', '-a', '@a', "'a", 'a,"b"']
  const time = '2026-03-02T08:05:09.000Z'
  const header = ['source', 'relation', 'target', 'count', 'origin', 'confidence', 'first', 'last', 'days_seen']
  const rows = names.map((name) => [name, 'r', name, 4, 'observed', 1, time, time, 1])
  const { links } = await read([...csvChunks(header, rows)].join(''))
  expect(links).toMatchObject(names.map((name) => ({ source: name, target: name, count: 4 })))
})

test.each([
  ['Zeit', '2026-03-02 08:05:09'],
  ['when', '1772438709'],
  ['clock', '08:05:09'],
  ['log_time', '17']
])('times under the name %s do not pass as a link table', async (name, value) => {
  const problem = await problemOf(read(lines(`${name},source,relation,target`, `${value},a,r,b`)))
  expect(problem.cause).toContain(`"${name}", seems to hold times`)
})

test('times of day under an unknown name are not dropped from their dates', async () => {
  const problem = await problemOf(read(lines('date,Uhrzeit,source,relation,target', '2026-03-02,08:05,a,r,b')))
  expect(problem.cause).toContain('"Uhrzeit", seems to hold times')
})
