import { expect, it } from 'vitest'
import { DEFAULT_SEED } from '../../src-main/compute/random.ts'
import { HOUR } from '../../src-main/network/buckets.ts'
import { SENSORS, simulateProcess, UPSETS } from '../../src-main/sample/process.ts'
import { SITES, type SiteId } from '../../src-main/sample/sites.ts'
import { detectSignals } from '../../src-main/signals/detect.ts'
import { learnSignals } from '../../src-main/signals/learn.ts'
import { transferSignals } from '../../src-main/signals/transfer.ts'

function seriesOf(site: SiteId, rows: number[][]) {
  const times = Float64Array.from(rows, ([time]) => time)
  return Object.values(SENSORS).map((tags, i) => ({
    name: tags[site],
    unit: '',
    times,
    values: Float64Array.from(rows, (row) => row[i + 1])
  }))
}

/** Each finding's likeliest cause, and its hour of the next day. */
async function findingsWith(seed: number) {
  const vendor = await learnSignals(seriesOf('vendor', simulateProcess('vendor', 30, seed)))
  const rows = simulateProcess('new', 4, seed, true)
  const young = await learnSignals(seriesOf('new', rows.slice(0, 432)))
  const { model, matches } = transferSignals([{ name: 'Vendor', model: vendor }], young)
  expect(matches[0].map(({ source, target }) => `${source} ${target}`).sort()).toEqual(
    Object.values(SENSORS)
      .map((tags) => `${tags.vendor} ${tags.new}`)
      .sort()
  )

  const { findings } = detectSignals(model, seriesOf('new', rows))
  const hourOf = (time: number) => (time - SITES.new.start) / HOUR - 72
  return findings.map(({ entities, first }) => [entities[0], hourOf(first)])
}

const TRUTH = Object.values(UPSETS).map(({ sensor, from }): unknown[] => [SENSORS[sensor].new, expect.closeTo(from, 0)])

it('shows the fault and the spoofed reading, and nothing else', async () => {
  expect(await findingsWith(DEFAULT_SEED)).toEqual(TRUTH)
})

it.each([2, 3, 4, 5, 6])('shows both with seed %i, within the budget of one false finding a day', async (seed) => {
  const found = await findingsWith(seed)
  expect(found).toEqual(expect.arrayContaining(TRUTH))
  expect(found.length).toBeLessThanOrEqual(TRUTH.length + 1)
})
