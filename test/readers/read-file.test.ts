import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { folder, HEADER, lines, problemOf, read, readPath, ROWS } from './harness.ts'

const damaged = gzipSync(lines(HEADER, ...ROWS))
damaged[damaged.length - 6] ^= 1

test.each<[string, string | Uint8Array, string | undefined]>([
  ['is empty', '', undefined],
  ['is empty', gzipSync(''), undefined],
  ['blank lines', '\n \r\n', undefined],
  ['binary', Uint8Array.from({ length: 999 }, (_, i) => i * 7), undefined],
  ['UTF-16 without', Buffer.from(lines(HEADER, ...ROWS), 'utf16le'), undefined],
  ['damaged', damaged, undefined],
  ['cut off', damaged.subarray(0, 9), undefined],
  ['no records', lines(HEADER), undefined],
  ['No header', lines(...ROWS), 'line 1'],
  ['no column "target"', lines('Title', 'time,source,relation', '2026-03-02,a,r'), 'line 2'],
  ['no column "relation"', lines('time,source,target', '2026-03-02,a,b'), 'line 1'],
  ['twice', lines('source,target,Source', 'a,b,c'), 'line 1'],
  ['second table', lines('source,target', 'a,b', 'target,source', 'b,a'), 'line 3'],
  ['unreadable time in 1 record, such as "soon"', lines(HEADER, 'soon,a,host,r,b,host'), 'line 2'],
  ['1,000,000 characters', gzipSync(`source,target\na,b\n${'x'.repeat(3_000_000)}`), 'line 3'],
  ['10,000 columns', lines(`source,target${',x'.repeat(10_000)}`), 'line 1']
])('a refusal says: %s', async (cause, content, place) => {
  const problem = await problemOf(read(content, { shownAs: 'week 9.csv' }))
  expect([problem.file, problem.place]).toEqual(['week 9.csv', place])
  expect(problem.cause).toContain(cause)
})

test('a folder, a missing file and an unknown zone are refused', async () => {
  expect(await problemOf(readPath(folder))).toMatchObject({ file: folder, cause: 'This is a folder.' })
  expect((await problemOf(readPath(join(folder, 'absent')))).cause).toBe('There is no such file.')
  expect((await problemOf(read(HEADER, { timeZone: 'Oslo' }))).cause).toContain('not a time zone')
})

const LONG = lines('time,source,relation,target', ...Array<string>(50_000).fill('13/02/2026,a,r,b'))

test('progress rises to 1, though the dates need a second pass', async () => {
  const shares: number[] = []
  await read(LONG, { onProgress: (share) => shares.push(share) })
  expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  expect(new Set(shares).size).toBeGreaterThan(3)
  expect(shares.at(-1)).toBe(1)
})

test('an error thrown from onProgress ends the reading, and comes out unchanged', async () => {
  const cancel = new DOMException('Cancelled', 'AbortError')
  const onProgress = (share: number) => {
    if (share > 0.5) throw cancel
  }
  await expect(read(LONG, { onProgress })).rejects.toBe(cancel)
})
