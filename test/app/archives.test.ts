import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { detectFiles } from '../../src-main/app/files/detect.ts'
import { inspectFile } from '../../src-main/app/files/inspect.ts'
import { learnFiles } from '../../src-main/app/files/learn.ts'
import { tarOf, zipOf } from '../readers/archives.ts'
import { FILE_CONTEXT, temporaryFolder, routine, row, table } from './fixtures.ts'

const [EARLY, LATE] = [table(...routine(0, 2)), table(...routine(2, 40))]
const inspect = (content: Uint8Array) => inspectFile(temporaryFolder().write('stick', content), FILE_CONTEXT)

it('reads nested archives, passes over litter and names each bad file', async () => {
  const { write, folder } = temporaryFolder()
  const inner = gzipSync(tarOf({ './late.gz': gzipSync(gzipSync(LATE)), '._late.gz': 'x', 'empty.log': '' }))
  const path = write(
    'stick',
    zipOf({ '../../früh.csv': EARLY, '__MACOSX/a': 'x', 'Thumbs.db': 'x', inner, notes: 'Hello' })
  )
  const receipt = await inspectFile(path, { ...FILE_CONTEXT, scratch: folder })
  expect(receipt).toMatchObject({ format: 'csv', records: 120, used: 120, links: 3 })
  expect(receipt.files?.map(({ file, records }) => [file, records])).toEqual([
    ['stick/../../früh.csv', 6],
    ['stick/inner/late.gz', 114]
  ])
  expect(receipt.refused?.map(({ file }) => file)).toEqual([`${path}/inner/empty.log`, `${path}/notes`])
  expect(readdirSync(folder)).toEqual(['stick'])
})

it('leaves out all of a file that fails half-way, and keeps a folder from being overwritten', async () => {
  const { write, path } = temporaryFolder()
  mkdirSync(path('usb'))
  const good = write('usb/good.csv', EARLY)
  write('usb/bad.csv', `${table(...Array<string>(9000).fill(row(5, 'laptop', 'writes', 'plc1')))}${'x'.repeat(2e6)}`)
  expect(await inspectFile(path('usb'), FILE_CONTEXT)).toMatchObject({
    records: 6,
    links: 3,
    refused: [{ file: path('usb/bad.csv') }]
  })
  await expect(learnFiles({ files: [path('usb')], out: good }, FILE_CONTEXT)).rejects.toThrow(/overwrite/)
})

it('gives what a cut-off tar holds', async () => {
  const whole = tarOf({ early: EARLY, late: LATE })
  const receipt = await inspect(whole.subarray(0, whole.indexOf(LATE) + LATE.indexOf(routine(3, 4)[0])))
  expect(receipt).toMatchObject({
    used: 9,
    skipped: { truncated: 1 },
    refused: [{ cause: expect.stringContaining('cut off') as unknown }]
  })
})

it('gives what a cut-off zip holds', async () => {
  const whole = zipOf({ early: EARLY, late: LATE })
  const { files = [], refused } = await inspect(whole.subarray(0, whole.indexOf('PK\x01\x02') - 100))
  expect(files.map(({ skipped }) => skipped)).toEqual([{}, { truncated: 1 }])
  expect(files[0].used).toBe(6)
  expect(files[1].used).toBeGreaterThan(50)
  expect(refused?.[0].cause).toContain('cut off')
})

it('names archive and member in the evidence', async () => {
  const { write, path } = temporaryFolder()
  const files = [write('week.zip', zipOf({ 'logs/a.csv': table(row(9, 'laptop', 'writes', 'plc1')) }))]
  await detectFiles(
    { files, baseline: write('base.csv', table(...routine(0, 9))), out: path('out.json') },
    FILE_CONTEXT
  )
  expect(readFileSync(path('out.json'), 'utf8')).toContain('"week.zip/logs/a.csv"')
})

const nested = (depth: number): Buffer => (depth ? zipOf({ inner: nested(depth - 1) }) : Buffer.from(EARLY))
const wrongChecksum = zipOf({ a: EARLY })
wrongChecksum[wrongChecksum.indexOf('PK\x01\x02') + 16] ^= 1

it.each<[RegExp, Buffer]>([
  [/holds no files/, zipOf({ '.DS_Store': 'x' })],
  [/No file is usable.*stick\/a.*empty.*stick\/b/, zipOf({ a: '', b: 'Hello' })],
  [/stick\/a.*damaged/, wrongChecksum],
  [/nested deeper than the limit of 8/, nested(9)],
  [/500 times its size/, zipOf({ a: EARLY }, { claimedSize: 2 ** 31 })]
])('refuses with %s', (reason, content) => expect(inspect(content)).rejects.toThrow(reason))

it('reads to the limit of nesting', async () => expect((await inspect(nested(8))).used).toBe(6))

it('gives a receipt that adds up, or a refusal, whatever byte is changed or cut', async () => {
  const archives = fc.constantFrom(
    zipOf({ a: EARLY, b: LATE }),
    tarOf({ a: EARLY, b: EARLY }),
    gzipSync(tarOf({ a: LATE }))
  )
  await fc.assert(
    fc.asyncProperty(archives, fc.nat(), fc.option(fc.nat(255), { freq: 3 }), async (archive, place, byte) => {
      const at = place % archive.length
      const changed = byte === null ? archive.subarray(0, at) : Buffer.from(archive).fill(byte, at, at + 1)
      const outcome = await inspect(changed).catch((error: unknown) =>
        error instanceof InputError ? null : Promise.reject(error as Error)
      )
      if (outcome)
        expect(Object.values(outcome.skipped).reduce((sum, count) => sum + count, outcome.used)).toBe(outcome.records)
    }),
    { seed: 5, numRuns: 120 }
  )
}, 60_000)
