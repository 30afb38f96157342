import { expect, test } from 'vitest'
import { seededRandom, shuffle } from '../../src-main/compute/random.ts'
import { Learner } from '../../src-main/network/learner.ts'
import { findLinkByEnds } from '../../src-main/network/network.ts'
import { simulateSite } from '../../src-main/sample/plant.ts'
import { ends, learnFrom, linksOf } from './networks.ts'

const at = (time, text) => ({ ...ends(text), record: 1, time: Date.parse(time) })
const POLL = 'host:hmi read host:plc'

test('a link gets its count, span, days, minutes and slices', () => {
  const network = learnFrom([
    at('2026-03-03T10:45:00Z', POLL),
    at('2026-03-02T10:00:30Z', POLL),
    at('2026-03-02T10:00:10Z', 'HOST:HMI Read host:PLC'),
    at('2026-03-02T23:59:59Z', 'host:hmi ntp host:clock')
  ])
  const link = findLinkByEnds(network, ends(POLL))
  expect(linksOf(network)).toHaveLength(2)
  expect(linksOf(network)[link]).toMatchObject({
    count: 3,
    first: Date.parse('2026-03-02T10:00:10Z'),
    last: Date.parse('2026-03-03T10:45:00Z'),
    daysSeen: 2,
    origin: 'observed'
  })
  expect([network.links.minutes[link], network.links.slices[link]]).toEqual([2, 0b101])
  expect(network.exposure).toMatchObject({ days: 2, minutes: 3, slices: 3 })
})

const events = simulateSite({ site: 'new', days: 2 })

test('the order of the events leaves no trace', () => {
  expect(learnFrom(shuffle([...events], seededRandom(1)))).toEqual(learnFrom(events))
})

test('buckets from several imports add up to the same network', () => {
  const merged = new Learner()
  for (const half of [0, 1]) {
    const part = new Learner()
    events.filter((_, i) => i % 2 === half).forEach((event) => part.event(event))
    for (const [hour, buckets] of part.hours())
      merged.addHour(hour, (onBucket) =>
        buckets((link, ...rest) => onBucket(merged.stableLink(part.endsOf(link)), ...rest))
      )
  }
  expect(merged.finish()).toEqual(learnFrom(events))
})

test('siblings each count only their own links', () => {
  const first = new Learner()
  const second = new Learner(undefined, first)
  for (const text of [POLL, 'host:hmi ntp host:clock']) first.event(at('2026-03-02T10:00:00Z', text))
  second.event(at('2026-03-03T10:00:00Z', POLL))
  expect([first.size(), second.size()]).toEqual([
    { entities: 3, links: 2 },
    { entities: 2, links: 1 }
  ])
})

test('one wild time adds one minute of exposure', () => {
  const wild = learnFrom([...events, { ...events[0], time: Date.parse('1901-01-01T00:00:00Z') }])
  expect(wild.exposure.minutes).toBe(learnFrom(events).exposure.minutes + 1)
})
