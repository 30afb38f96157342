import { expect, test } from 'vitest'
import { hostRoles, simulateSite } from '../../src-main/sample/plant.ts'
import { matchEntities } from '../../src-main/tinet/matching/match.ts'
import { translate } from '../../src-main/tinet/matching/translate.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { ends, f1Against, learnFrom, linksOf, networkOf, textOf } from '../network/networks.ts'

const graph = (...links) => networkOf(links.map(ends))
const pairsOf = (source, target, rules) =>
  Object.fromEntries(
    matchEntities(source, target, rules)
      .matches.filter((match) => match.verdict !== 'rejected')
      .map((match) => [match.target, match.source])
  )

test.each([1, 2, 3])('with every host renamed, nine in ten find their role and F1 holds (seed %i)', (seed) => {
  const vendor = learnFrom(simulateSite({ site: 'vendor', days: 30, seed }))
  const site = (days, naming) => learnFrom(simulateSite({ site: 'new', days, seed, naming }))
  const theirRoles = hostRoles('vendor', 'own')
  const young = site(3, 'own')
  const matched = pairsOf(vendor, young)
  const matchable = [...hostRoles('new', 'own')].filter(
    ([host, role]) => young.entities.name.includes(host) && [...theirRoles.values()].includes(role)
  )
  expect(matchable.length).toBeGreaterThan(25)
  expect(matchable.filter(([host, role]) => theirRoles.get(matched[host]) === role).length).toBeGreaterThanOrEqual(
    0.9 * matchable.length
  )

  const f1With = (naming) =>
    f1Against(site(30, naming))(
      transfer({ sources: [{ name: 'Vendor', network: vendor }], target: site(3, naming) }).network
    )
  expect(f1With('own')).toBeGreaterThan(f1With('vendor') - 0.03)
})

const source = graph(
  'host:10.0.0.1 modbus_read host:10.0.0.5',
  'host:10.0.0.1 run process:hmi',
  'host:10.0.0.1 ipp host:10.0.0.9',
  'process:backup connect socket:10.0.0.5:80',
  'host:10.0.0.77 ssh host:10.0.0.1',
  'process:hmi connect socket:203.0.113.7:443'
)
const target = graph(
  'host:192.168.4.1 modbus_read host:192.168.4.20',
  'host:192.168.4.1 modbus_read host:192.168.4.21',
  'host:192.168.4.1 run process:hmi'
)

test('one of theirs stands for several of ours, sockets follow their host, and the unmatched stay behind', () => {
  const { network, unmatchedLinks } = translate(source, matchEntities(source, target), () => true)
  expect(linksOf(network).map(textOf)).toEqual([
    ...linksOf(target).map(textOf),
    'process:backup connect socket:192.168.4.20:80',
    'process:backup connect socket:192.168.4.21:80',
    'process:hmi connect socket:203.0.113.7:443'
  ])
  expect(unmatchedLinks).toBe(2)
})

test('an address that both sites use for different things is matched by what it does', () => {
  const swapped = graph(
    'host:10.0.0.1 modbus_read host:10.0.0.9',
    'host:10.0.0.1 run process:hmi',
    'host:10.0.0.1 ipp host:10.0.0.5'
  )
  expect(pairsOf(source, swapped)).toEqual({ '10.0.0.1': '10.0.0.1', '10.0.0.9': '10.0.0.5', '10.0.0.5': '10.0.0.9' })
})

test('among equals, the neighbourhood decides', () => {
  const areas = (net, first, second) =>
    graph(
      `host:${net}.1 run process:intake`,
      `host:${net}.2 run process:dosing`,
      `host:${net}.1 read host:${net}.${first}`,
      `host:${net}.2 read host:${net}.${second}`
    )
  expect(pairsOf(areas('10.0.0', 5, 6), areas('10.1.0', 8, 7))).toMatchObject({
    '10.1.0.8': '10.0.0.5',
    '10.1.0.7': '10.0.0.6'
  })
})

test("a person's word comes first, also for a host that has not shown yet", () => {
  const rules = [
    { type: 'host', source: '10.0.0.5', target: '192.168.4.21', verdict: 'rejected' },
    { type: 'host', source: '10.0.0.9', target: '192.168.4.99', verdict: 'confirmed' }
  ]
  expect(pairsOf(source, target, rules)).toEqual({
    '192.168.4.1': '10.0.0.1',
    '192.168.4.20': '10.0.0.5',
    '192.168.4.99': '10.0.0.9'
  })
})
