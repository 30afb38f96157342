import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { shelfIn } from '../../src-main/app/files/shelf.ts'
import { seededRandom } from '../../src-main/compute/random.ts'
import { DAY, HOUR, MINUTE, MOST_OPEN_BUCKETS } from '../../src-main/network/buckets.ts'
import { Learner } from '../../src-main/network/learner.ts'
import { findLinkByEnds } from '../../src-main/network/network.ts'
import { ends } from './networks.ts'

test('buckets that were shelved on disk, in no order, add up to what the events say', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'plumbline-shelf-'))
  onTestFinished(() => rmSync(scratch, { recursive: true }))
  const random = seededRandom(1)
  const links = Array.from({ length: 500 }, (_, i) => ({ ...ends(`host:hmi read host:plc${i}`), record: 1, times: [] }))
  const learner = new Learner(shelfIn(scratch, 1000))
  for (let i = 0; i < 3 * MOST_OPEN_BUCKETS; i++) {
    const link = links[Math.floor(random() ** 2 * links.length)]
    link.time = Date.UTC(2026, 2, 2) + Math.floor(random() * 30 * DAY)
    link.times.push(link.time)
    learner.event(link)
  }
  expect(readdirSync(scratch)).toHaveLength(1)

  const network = learner.finish()
  for (const link of links.filter((_, i) => i % 50 === 0)) {
    const by = (unit) => Map.groupBy(link.times, (time) => Math.floor(time / unit))
    const expected = {
      count: link.times.length,
      first: Math.min(...link.times),
      last: Math.max(...link.times),
      days: by(DAY).size,
      minutes: by(MINUTE).size,
      peak: Math.max(...Array.from(by(HOUR).values(), ({ length }) => length))
    }
    const number = findLinkByEnds(network, link)
    for (const [fact, value] of Object.entries(expected)) expect(network.links[fact][number], fact).toBe(value)
  }
})
