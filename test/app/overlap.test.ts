import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Finding } from '#shared/findings.ts'
import { detectFiles } from '../../src-main/app/files/detect.ts'
import { openInputs } from '../../src-main/app/files/open.ts'
import { learnFrom } from '../../src-main/app/files/read.ts'
import { findDuplicates, isDuplicate } from '../../src-main/readers/overlap/duplicates.ts'
import { mayShareEvents } from '../../src-main/readers/overlap/extent.ts'
import { Fingerprints } from '../../src-main/readers/overlap/fingerprints.ts'
import { Sieve } from '../../src-main/readers/overlap/sieve.ts'
import { FILE_CONTEXT, hours, temporaryFolder, row, table } from './fixtures.ts'
import { newSite } from './site.ts'

const learn = async (...paths: string[]) => learnFrom(await openInputs(paths), FILE_CONTEXT)
const ENDS = { source: 'a', sourceType: 'host', relation: 'talks', target: 'b', targetType: 'host' }

/** A log as moments, each with its rows. Equal rows within a moment are real. */
const logs = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 5000 }), fc.array(fc.nat(3), { minLength: 1, maxLength: 4 })), {
    minLength: 2,
    maxLength: 30
  })
  .map((moments) => {
    let time = Date.UTC(2026, 2, 2)
    return moments.map(([step, hosts]) => {
      time += step * step
      return hosts.map((host) => `${new Date(time).toISOString()},h${host},host,talks,plc,host`)
    })
  })

it('gives for any overlapping pieces of a log, in any order, what the whole gives', async () => {
  // Exported with its model, so that no check trains one.
  const { app, add, approve, write, path } = await newSite()
  const baseline = path('baseline.plnet')
  await add('baseline.csv', row(0, 'h0', 'talks', 'plc'))
  await approve(hours(0, 1))
  await app.call('baselines.export', { number: 1, path: baseline })
  const detect = async (files: string[]) => {
    await detectFiles({ files, baseline, out: path('findings.json'), backend: 'wasm' }, FILE_CONTEXT)
    const placeless = (key: string, value: unknown) => (key === 'file' || key === 'record' ? undefined : value)
    return JSON.parse(readFileSync(path('findings.json'), 'utf8'), placeless) as Finding[]
  }
  const cuts = fc.array(fc.record({ at: fc.nat(), back: fc.nat(40), on: fc.nat(40), turn: fc.nat() }), {
    minLength: 2,
    maxLength: 5
  })
  await fc.assert(
    fc.asyncProperty(logs, cuts, async (moments, cuts) => {
      const rows = moments.flat()
      const rowAt = (moment: number) => moments.slice(0, moment).flat().length
      const starts = [0, ...cuts.slice(1).map(({ at }) => rowAt(at % moments.length))].sort((a, b) => a - b)
      const pieces = cuts
        .map(({ back, on, turn }, i) => ({
          turn,
          rows: rows.slice(Math.max(0, starts[i] - back), (starts.at(i + 1) ?? rows.length) + on)
        }))
        .filter((piece) => piece.rows.length)
        .sort((a, b) => a.turn - b.turn)
      const files = pieces.map((piece, i) => write(`${i}.csv`, table(...piece.rows)))
      const whole = write('whole.csv', table(...rows))
      const { network, receipt } = await learn(...files)
      expect(network).toEqual((await learn(whole)).network)
      const records = pieces.reduce((sum, piece) => sum + piece.rows.length, 0)
      expect(receipt).toMatchObject({ records, used: rows.length })
      expect(receipt.skipped).toEqual(records > rows.length ? { duplicate: records - rows.length } : {})
      expect(await detect(files)).toEqual(await detect([whole]))
    }),
    { seed: 5, numRuns: 30 }
  )
})

it('counts a repeated link table once', async () => {
  const links = temporaryFolder().write('links.csv', 'source,relation,target,count\na,reads,b,3\n')
  expect((await learn(links, links)).network).toEqual((await learn(links)).network)
})

it('tells equal events of two hosts apart', async () => {
  const { path } = temporaryFolder()
  const logOf = (...hosts: string[]) => {
    const prints = new Fingerprints(path('unused'))
    const sieve = new Sieve({ event() {}, link() {} }, { prints })
    hosts.forEach((host, i) => sieve.event({ ...ENDS, record: i + 1, time: 1000, details: { host } }))
    return { prints, extent: sieve.extent() }
  }
  const [one, other, both] = [logOf('ws1'), logOf('ws2'), logOf('ws3', 'ws1')]
  expect([mayShareEvents(one.extent, other.extent), mayShareEvents(one.extent, both.extent)]).toEqual([false, true])
  expect(await findDuplicates([one.prints, other.prints, both.prints], () => undefined)).toEqual([
    undefined,
    undefined,
    Uint8Array.of(0b10)
  ])
})

it('finds the same duplicates from disk and in several rounds', async () => {
  const { path } = temporaryFolder()
  const files = [0, 50_000].map((start) => {
    const prints = new Fingerprints(path(`prints-${start}`))
    for (let time = start; time < start + 80_000; time++) prints.add(ENDS, time, '')
    prints.end()
    return prints
  })
  const [first, second] = await findDuplicates(files, () => undefined, 20_000)
  expect(first).toBeUndefined()
  const marked = Array.from({ length: 80_000 }, (_, event) => isDuplicate(second!, event))
  expect([marked.indexOf(false), marked.lastIndexOf(true)]).toEqual([30_000, 29_999])
})
