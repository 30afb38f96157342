import { gzipSync } from 'node:zlib'
import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { IsoTimes } from '../../src-main/readers/iso-time.ts'
import { spellingOf } from '../../src-main/readers/time-spelling.ts'
import { HEADER, lines, read, ROWS } from './harness.ts'

const RUNS = { seed: 7, numRuns: 150 }
const MANY_ROWS = Array.from({ length: 12 }, (_, i) => ROWS[i % 3].replace(/,[^,]+/, `,"name, ${i}"`))
const CLEAN = lines(HEADER, ...MANY_ROWS)

const noise = (units: string) => fc.string({ unit: fc.constantFrom(...units.split('')), maxLength: 12 })

async function readOrRefused(content: Uint8Array) {
  try {
    return await read(content)
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

test('any names that a CSV writer wrote come back', async () => {
  const name = noise('ab ,;|\t"\'\\#ü水').map((text) => `a${text}z`)
  const pairs = fc.array(fc.tuple(name, name), { minLength: 1 })
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    eof: fc.boolean()
  })
  await fc.assert(
    fc.asyncProperty(pairs, dialect, async (rows, options) => {
      const { links } = await read(stringify([['source', 'target'], ...rows], options))
      expect(links.map((link) => [link.source, link.target])).toEqual(rows)
    }),
    RUNS
  )
})

test('it does not matter where in a row a chunk of the file ends', async () => {
  const row = '"水\r\n泵",ü\r\n'
  for (let shift = 0; shift < Buffer.byteLength(row); shift++) {
    const { links, firstSkipped } = await read(
      `${'x'.repeat(65_490 + shift)}\r\nsource,target\r\n${row.repeat(5)}a\r\n`
    )
    expect(links.map((link) => link.source + link.target)).toEqual(Array(5).fill('水\n泵ü'))
    expect(firstSkipped).toEqual({ 'too few fields': 'line 13' })
  }
})

test('damage to one row leaves every other row and its number alone', async () => {
  const { events } = await read(CLEAN)
  await fc.assert(
    fc.asyncProperty(
      fc.nat(10),
      fc.integer({ min: 1, max: 50 }),
      fc.nat(9),
      noise('a,"\' \0'),
      async (row, at, cut, text) => {
        const damaged = MANY_ROWS[row].slice(0, at) + text + MANY_ROWS[row].slice(at + cut)
        const result = await read(lines(HEADER, ...MANY_ROWS.with(row, damaged)))
        expect(result.events.filter((event) => event.record !== row + 1)).toEqual(events.toSpliced(row, 1))
        expect(result.records).toBe(12)
      }
    ),
    RUNS
  )
})

test('a file cut anywhere gives the start of its events, and gzip always counts the loss', async () => {
  const { events } = await read(CLEAN)
  const firstRows = Buffer.byteLength(lines(HEADER, ...MANY_ROWS.slice(0, 3)))
  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.nat(), async (packed, at) => {
      const whole = packed ? gzipSync(CLEAN, { level: 0 }) : Buffer.from(CLEAN)
      const least = firstRows + 20
      const result = await read(whole.subarray(0, least + (at % (whole.length - least))))
      expect(result.events).toEqual(events.slice(0, result.used))
      expect(result.skipped).toEqual(packed || result.used < result.records ? { truncated: 1 } : {})
    }),
    RUNS
  )
})

test('mutated bytes are refused, or give a receipt that adds up', async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 8 })
  let receipts = 0
  await fc.assert(
    fc.asyncProperty(fc.boolean(), edits, async (packed, changes) => {
      const bytes = packed ? gzipSync(CLEAN) : Buffer.from(CLEAN)
      for (const [at, value] of changes) bytes[at % bytes.length] = value
      const result = await readOrRefused(bytes)
      if (!result) return
      receipts++
      expect(Object.values(result.skipped).reduce((sum, count) => sum + count, result.used)).toBe(result.records)
      expect(result.events.length + result.links.length).toBe(result.used)
    }),
    { ...RUNS, numRuns: 400 }
  )
  expect(receipts).toBeGreaterThan(10)
})

test('the quick and the general reading of ISO times agree with Date', () => {
  const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2199-12-31'), noInvalidDate: true })
  fc.assert(
    fc.property(dates, fc.constantFrom('Z', '+05:45', '-03:30'), (date, zone) => {
      const text = date.toISOString().replace('Z', zone)
      expect(new IsoTimes().read(text)).toBe(Date.parse(text))
      expect(spellingOf(text)).toEqual({ kind: 'certain', shown: +date, zone: +date - Date.parse(text) })
    }),
    RUNS
  )
})
