import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { readSignals } from './signals.ts'

const outcomeOf = (content: string | Uint8Array) =>
  readSignals(content).catch((error: unknown) => {
    if (error instanceof InputError) return error.problem
    throw error
  })

const timeAt = (row: number) => new Date(Date.UTC(2026, 2, 2, 8, row)).toISOString()
const decimal = fc.stringMatching(/^-?\d{1,9}(\.\d{1,9})?([eE][-+]?\d{1,2})?$/)
const odd = fc.constantFrom(
  '',
  ' 1',
  '-',
  '.',
  '5.',
  '.5',
  '-0',
  '1e+',
  '+3',
  'Bad',
  'On',
  '"2.5"',
  '"a',
  'é',
  '1 000',
  '1e+999',
  '"1""2"'
)
const cell = fc.oneof({ arbitrary: decimal, weight: 6 }, odd)
const row = fc.oneof(
  { arbitrary: fc.array(cell, { minLength: 3, maxLength: 3 }), weight: 8 },
  fc.array(cell, { maxLength: 5 })
)

// Only UTF-8 takes the quick way.
test('the quick way gives what the careful path gives', async () => {
  const ends = fc.constantFrom('\n', '\r\n', '\r')
  const headers = fc.constantFrom('time,a,b,c', 'time,a,label,c', 'time,tag,value,unit')
  await fc.assert(
    fc.asyncProperty(
      headers,
      fc.array(row, { maxLength: 30, size: 'max' }),
      ends,
      fc.boolean(),
      fc.boolean(),
      async (header, rows, end, isGerman, isWhole) => {
        const body = rows.map((cells, at) =>
          cells.length > 0 ? [timeAt(at).replace('.000', ''), ...cells].join() : ''
        )
        const plain = [header, '2026-03-02 07:00,0.5,1,1', ...body].join(end) + (isWhole ? end : '')
        const text = isGerman ? plain.replaceAll(',', ';').replaceAll('.', ',') : plain
        expect(await outcomeOf(text)).toEqual(await outcomeOf(Buffer.from(`\uFEFF${text}`, 'utf16le')))
      }
    ),
    { seed: 1, numRuns: 250 }
  )
})

test('decimals are exact, across pieces of a large file', async () => {
  const cells = fc.sample(decimal, { seed: 2, numRuns: 500 })
  const rows = Array.from({ length: 12_000 }, (_, at) => cells[at % cells.length])
  const { values } = await readSignals(`time,a\r\n${rows.map((value, at) => `${timeAt(at)},${value}\r\n`).join('')}`)
  expect(values.a).toEqual(rows.map(Number))
})

test('a damaged export is refused, or every record is counted and the samples are in order', async () => {
  const rows = (text: (time: string) => string) =>
    Array.from({ length: 8 }, (_, at) => `${text(timeAt(at))}\n`).join('')
  const samples = fc.constantFrom(
    `Report\nDate,a,Quality,,Date,b\n,kW,,,,m\n${rows((time) => `${time},1.5,Good,,${time},On`)}`,
    `"VarName";"TimeString";"VarValue";"Validity"\n${rows((time) => `"a";"${time}";1,5;1`)}`
  )
  const edits = fc.array(fc.tuple(fc.nat(600), fc.constantFrom(...Buffer.from('",;\n\r.e-09 \0\xb0', 'latin1'))), {
    minLength: 1,
    maxLength: 8
  })
  await fc.assert(
    fc.asyncProperty(samples, edits, fc.nat(60), async (sample, changes, cut) => {
      const bytes = Buffer.from(sample.slice(0, sample.length - cut))
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte
      const outcome = await outcomeOf(bytes)
      if ('cause' in outcome) return
      expect(Object.values(outcome.skipped).reduce((sum, count) => sum + count, outcome.used)).toBe(outcome.records)
      expect(Object.keys(outcome.values)).toHaveLength(outcome.traces.length)
      for (const { times, values } of outcome.traces) {
        expect(times.every((time, at) => time >= times[Math.max(0, at - 1)])).toBe(true)
        expect(values.some((value) => Math.abs(value) === Infinity)).toBe(false)
      }
    }),
    { seed: 3, numRuns: 400 }
  )
})
