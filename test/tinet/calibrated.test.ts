import { expect, test } from 'vitest'
import { warningFor } from '#shared/transfer.ts'
import { Detector } from '../../src-main/detect/detector.ts'
import { DAY } from '../../src-main/network/buckets.ts'
import { endsOf } from '../../src-main/network/network.ts'
import { hostRoles, simulateSite } from '../../src-main/sample/plant.ts'
import { chanceWithin } from '../../src-main/tinet/recurrence.ts'
import { reviewTransferred } from '../../src-main/tinet/review.ts'
import { hazardOf } from '../../src-main/tinet/sensitive-links.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { ends, f1Against, learnFrom, linksOf, textOf } from '../network/networks.ts'
import { syntheticSites } from './synthetic.ts'

const vendorEvents = simulateSite({ site: 'vendor', days: 30 })
const site = (days) => learnFrom(simulateSite({ site: 'new', days }))
const young = site(3)
const mature = site(30)
const from = (events, options = {}) =>
  transfer({ sources: [{ name: 'Vendor', network: learnFrom(events) }], target: young, ...options })
const added = ({ network }) => linksOf(network).filter((link) => link.origin === 'transferred')
const hostIn = (site, role) => [...hostRoles(site, 'own')].find(([, its]) => its === role)[0]
const plain = from(vendorEvents)

/** The link at the vendor's site, on the given days. */
const on = (days, text) => days.map((day) => ({ ...ends(text), record: 1, time: vendorEvents[0].time + day * DAY }))
/** On each of the vendor's engineering stations, since this site's may match any of them. */
const running = (days, program) =>
  [...hostRoles('vendor')].flatMap(([host, role]) =>
    role === 'engineering' ? on(days, `host:${host} run process:${program}.exe`) : []
  )
const WEEKLY = [4, 11, 18, 25]

test('beats both doing nothing and copying on the simulated plant', () => {
  const f1 = f1Against(mature)
  expect(f1(plain.network)).toBeGreaterThan(0.1 + Math.max(f1(young), f1(from(vendorEvents, { method: 'dt' }).network)))
})

test("is no worse than copying on the paper's random graphs, where copying is about the best possible", () => {
  const { source, target, truth } = syntheticSites({ entities: 600 })
  const f1By = (method) =>
    f1Against(truth)(transfer({ sources: [{ name: 'A', network: source }], target, method }).network)
  expect(f1By('calibrated')).toBeGreaterThan(f1By('dt') - 0.02)
  expect(f1By('tinet')).toBeGreaterThan(f1By('nt') + 0.05)
})

test('its probabilities and its maturity estimate come true, roughly', () => {
  const truth = new Set(linksOf(mature).map(textOf))
  const right = added(plain).filter((link) => truth.has(textOf(link))).length
  const { prospects, maturity } = plain.summary
  expect(Math.abs(prospects.transfer.expectedRight / right - 1)).toBeLessThan(0.3)
  expect(Math.abs(maturity.seen - linksOf(young).length / truth.size)).toBeLessThan(0.12)
  expect(maturity.curve.at(-1)).toEqual({ minutes: young.exposure.minutes, links: linksOf(young).length })
})

test('a source that only shares a few programs gives nothing, with a warning', () => {
  const office = vendorEvents.map((event) =>
    /\\svchost/i.test(event.source) ? event : { ...event, relation: `office_${event.relation}` }
  )
  const { summary } = from(office)
  expect(summary.addedLinks).toBe(0)
  expect(warningFor(summary)).toMatch(/would not help/)
  expect(warningFor(plain.summary)).toBeNull()
})

test('a weekly routine comes along; a scan, a one-off and what would have shown by now stay behind', () => {
  const historian = hostIn('vendor', 'historian')
  const scan = [...hostRoles('vendor').keys()].flatMap((host) => on([9], `host:${historian} icmp host:${host}`))
  const everyDay = Array.from({ length: 30 }, (_, day) => day)
  const result = from([
    ...vendorEvents,
    ...scan,
    ...running(WEEKLY, 'weekly'),
    ...running([9], 'once'),
    ...running(everyDay, 'daily')
  ])
  expect(
    added(result)
      .filter((link) => /icmp|:(weekly|once|daily)\.exe/.test(textOf(link)))
      .map((link) => [link.target, link.reason])
  ).toEqual([['weekly.exe', 'The source saw it on 4 of 30 days, and what starts it is already active at this site.']])
})

test('two sources give what either has', () => {
  const extra = (name) => learnFrom([...vendorEvents, ...running(WEEKLY, name)])
  const result = transfer({ sources: ['one', 'other'].map((name) => ({ name, network: extra(name) })), target: young })
  expect(added(result).filter((link) => link.target === `${link.from}.exe`)).toHaveLength(2)
})

test("a poisoned source's laptop matches the HMI, yet its download is a finding until approved", () => {
  const [hmi, plc, laptop] = [hostIn('vendor', 'hmi'), hostIn('vendor', 'plc-s7'), '10.0.9.9']
  // The laptop does all that the HMIs do, and they vanish, so that it is the only match.
  const hmis = new Set([...hostRoles('vendor', 'own')].filter(([, role]) => role === 'hmi').map(([host]) => host))
  const swap = (name) => (name === hmi ? laptop : name)
  const poisoned = [
    ...vendorEvents
      .map((event) => ({ ...event, source: swap(event.source), target: swap(event.target) }))
      .filter((event) => !hmis.has(event.source) && !hmis.has(event.target)),
    ...on(WEEKLY, `host:${laptop} s7_download host:${plc}`)
  ]
  const result = from(poisoned)
  const download = added(result).find((link) => link.relation === 's7_download' && link.source === hostIn('new', 'hmi'))
  expect(download).toMatchObject({ held: true, reason: expect.stringMatching(/program of a device/) })

  const findingsAgainst = ({ network }) => {
    const detector = new Detector(network, {})
    detector.beginFile('next.csv')
    detector.event({ ...download, record: 1, time: young.exposure.period.until + DAY })
    return detector.finish().findings.map((finding) => finding.severity)
  }
  expect(findingsAgainst(result)).toEqual([expect.stringMatching(/high|critical/)])
  expect(findingsAgainst(from(poisoned, { approved: [download] }))).toEqual([])
})

test.each([
  ['host:a modbus_write host:b', true],
  ['host:a dnp3_control host:b', true],
  ['host:a s7_download host:b', true],
  ['host:a modbus host:b', true],
  ['host:a tcp/3389 host:b', true],
  ['host:a smb host:b', true],
  ['user:a logon host:b', true],
  ['process:a remote_thread process:b', true],
  ['process:a connect socket:10.0.0.5:502', true],
  ['process:a accept socket:10.0.0.5:22', true],
  ['process:a connect socket:10.0.0.5:443', false],
  ['host:a modbus_read host:b', false],
  ['process:a write file:b', false],
  ['host:a start process:b', false]
])('%s needs its own approval: %s', (link, needs) => {
  expect(hazardOf(ends(link)) !== null).toBe(needs)
})

test('transferred links are confirmed as data arrives, or come up for retirement', () => {
  const { network } = from([...vendorEvents, ...running(WEEKLY, 'never')])
  const after = (days) => {
    const review = reviewTransferred(network, site(days))
    return {
      confirmed: review.confirmed.length,
      overdue: Array.from(review.overdue, (link) => textOf(endsOf(network, link)))
    }
  }
  expect(after(3)).toEqual({ confirmed: 0, overdue: [] })
  expect(after(6).overdue).toEqual([])
  const late = after(30)
  expect(late.confirmed).toBeGreaterThan(100)
  expect(late.overdue).toContainEqual(expect.stringContaining('never.exe'))
})

test('a baseline as a source passes on only what its own site has shown', () => {
  expect(transfer({ sources: [{ name: 'Sister', network: plain.network }], target: young }).summary.addedLinks).toBe(0)
})

test('four sightings a week apart recur sooner than four in a row', () => {
  const exposure = { period: null, days: 28, minutes: 2800, slices: 28 }
  expect([0b1000000100000010000001, 0b1111].map((bits) => chanceWithin(700, bits, 4, exposure))).toEqual([1, 10 / 28])
})
