import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '#shared/errors.ts'
import type { ReadOptions } from '../../src-main/readers/reader.ts'
import { HEADER, lines, read } from './harness.ts'

const outcomeOf = (content: Uint8Array | string, options: Partial<ReadOptions> = {}) =>
  read(content, { ...options, shownAs: 'table' }).catch((error: unknown) => {
    if (error instanceof InputError) return error.problem
    throw error
  })

/** UTF-16 takes the careful path for every row. */
async function expectBothPathsToAgree(text: string, options: Partial<ReadOptions> = {}) {
  const quick = await outcomeOf(text, options)
  expect(quick).toEqual(await outcomeOf(Buffer.from(`\uFEFF${text}`, 'utf16le'), options))
  return quick
}

const mostly = <T>(usual: T[], odd: T[]) =>
  fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 9 }, { arbitrary: fc.constantFrom(...odd), weight: 1 })

const name = mostly(
  ['a', 'C:\\Windows\\System32\\a long name.exe', 'Müller', '"a"', '"b,c;d"', 'host', 'hostile'],
  ['', ' ', '---', 'Total', '12', '# x', '#x', '"', 'a"b', ' "a"', '"a" ', '"a""b"', '"a\nb"', '\uFFFD', 'source', 'x:']
)
const CELLS = {
  time: mostly(
    ['2026-10-25T00:30:00Z', '2026-10-25 02:30:00', '"2026-10-25 02:59:00.123"', '2026-10-25 02:01:00', '02:30:00'],
    ['', 'soon', '13/02/2026 10:00', '01/02/2026 1:00\u202fPM', '46095.5', '1773497109', 'time']
  ),
  date: mostly(['2026-10-25'], ['', '14/03/2026'])
}
const ODD_LINES = ['', '-----', '# note', 'End of report', 'Total,3', '(3 rows)', 'one cell', '"open', '\0\0']

const table = fc
  .tuple(
    fc.shuffledSubarray(['time', 'source', 'relation', 'target'], { minLength: 4 }),
    fc.subarray(['date', 'note', 'target_type']),
    fc.boolean(),
    fc.constantFrom(',', ';', '\t')
  )
  .chain(([needed, others, othersFirst, separator]) => {
    const names = othersFirst ? [...others, ...needed] : [...needed, ...others]
    const header = names.join(separator)
    const row = fc.tuple(...names.map((column) => CELLS[column as 'time'] ?? name)).map((row) => row.join(separator))
    const line = fc.oneof(
      { arbitrary: row, weight: 8 },
      { arbitrary: fc.constantFrom(...ODD_LINES, header), weight: 1 }
    )
    const ended = fc.tuple(line, mostly(['\n', '\r\n'], ['\r', `${separator}\n`])).map((parts) => parts.join(''))
    return fc
      .tuple(fc.array(ended, { minLength: 3, maxLength: 25 }), fc.nat(4))
      .map(([rows, cut]) => `${header}\n${rows.join('').repeat(2)}`.slice(0, -cut || undefined))
  })

test('the quick and the careful path give the same result', async () => {
  let used = 0
  const agree = async (text: string) => {
    const outcome = await expectBothPathsToAgree(text, { timeZone: 'Europe/Oslo' })
    if ('used' in outcome) used += outcome.used
  }
  await fc.assert(fc.asyncProperty(table, agree), { seed: 5, numRuns: 200 })
  expect(used).toBeGreaterThan(500)
})

test('they agree on times that differ by little', async () => {
  const spelling = fc.constantFrom('2026-10-25T02:30:09.120456+01:00', '2026-10-25 02:30:09.120', '2026-10-25 02:05:09')
  const changes = fc.array(fc.tuple(fc.integer({ min: 14, max: 32 }), fc.constantFrom(...'0123456789.:Z ')), {
    minLength: 40,
    maxLength: 40
  })
  const agree = async (time: string, changes: [number, string][]) => {
    const times = changes.map(([at, character]) =>
      at < time.length ? time.slice(0, at) + character + time.slice(at + 1) : time
    )
    const text = lines(HEADER, ...times.flatMap((one) => [time, one]).map((one) => `${one},a,,r,t,`))
    expect(await expectBothPathsToAgree(text, { timeZone: 'Europe/Oslo' })).toMatchObject({ records: 80 })
  }
  await fc.assert(fc.asyncProperty(spelling, changes, agree), { seed: 5, numRuns: 60 })
})

test('they agree across pieces of the file, and past the number of links that are remembered', async () => {
  const rows = Array.from({ length: 72_000 }, (_, i) =>
    i % 997 ? `2026-03-02T08:05:09Z,h${i % 70_000},,r,t,` : 'soon,"a\r\nb",,r,t,'
  )
  const text = [HEADER, ...rows].join('\r\n')
  const [quick, careful] = [await read(text), await read(Buffer.from(`\uFEFF${text}`, 'utf16le'))]
  expect(quick.used).toBe(72_000 - 73)
  expect(JSON.stringify(quick) === JSON.stringify(careful)).toBe(true)
})

test.each([1_000_001, 4_000_000])('a late line of %i characters is refused by its number', async (length) => {
  const rows = Array<string>(200).fill('2026-03-02T08:05:09Z,a,,r,t,')
  expect(await expectBothPathsToAgree(lines(HEADER, ...rows, 'x'.repeat(length)))).toMatchObject({ place: 'line 202' })
})
