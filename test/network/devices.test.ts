import { expect, test } from 'vitest'
import type { PlantEvent } from '#shared/events.ts'
import { EVIDENCE } from '../../src-main/network/aliases.ts'
import { Devices } from '../../src-main/network/devices.ts'
import { Learner } from '../../src-main/network/learner.ts'
import { endsOf, linkCount, type Network } from '../../src-main/network/network.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'

const HOUR = 3_600_000
const [A, B, C] = ['0a', '0b', '0c'].map((end) => `00:11:22:33:44:${end}`)
const VRRP = '00:00:5e:00:01:07'

const event = (source: string, relation: string, target: string, targetType: string, time: number): PlantEvent => ({
  record: 1,
  time,
  source,
  sourceType: 'host',
  relation,
  target,
  targetType
})
const claim = (address: string, mac: string, evidence: keyof typeof EVIDENCE, time = HOUR) => ({
  ...event(address, 'has_mac', mac, 'mac', time),
  details: { note: EVIDENCE[evidence] }
})
const served = (address: string, time = HOUR) => event('10.0.0.1', 'connect', `${address}:80`, 'socket', time)

function learn(events: PlantEvent[], known?: Network) {
  const [devices, learner] = [new Devices(known), new Learner()]
  for (const one of events) learner.event(devices.resolve(one))
  return learner.finish()
}

const linksOf = (network: Network) =>
  Array.from({ length: linkCount(network) }, (_, link) => endsOf(network, link)).map(
    ({ source, relation, target }) => `${source} ${relation} ${target}`
  )

const BASELINE = learn([claim('10.0.0.5', A, 'request', 1), served('10.0.0.5', 1)])

test.each(['lease', 'request'] as const)(
  'a known device that moves adds no link, on the evidence of a %s',
  (evidence) => {
    expect(linksOf(learn([claim('10.0.0.77', A, evidence), served('10.0.0.77')], BASELINE))).toEqual(linksOf(BASELINE))
  }
)

test('a new card on a known address is a new entity from then on, also in a later file', () => {
  const network = learn([claim('10.0.0.5', B, 'reply'), served('10.0.0.5')], BASELINE)
  const socket = `[10.0.0.5 (${B})]:80`
  expect(linksOf(network)).toEqual([`10.0.0.1 connect ${socket}`, `10.0.0.5 (${B}) has_mac ${B}`])
  const devices = new Devices(network)
  expect([2 * HOUR, 2].map((time) => devices.resolve(served('10.0.0.5', time)).target)).toEqual([socket, '10.0.0.5:80'])
})

test('two devices that swap leases keep their entities', () => {
  const devices = new Devices(learn([claim('10.0.0.5', A, 'lease', 1), claim('10.0.0.6', B, 'lease', 1)]))
  for (const one of [claim('10.0.0.6', A, 'lease'), claim('10.0.0.5', B, 'lease')]) devices.resolve(one)
  expect(devices.resolve(event('10.0.0.5', 'icmp', '10.0.0.6', 'host', HOUR))).toMatchObject({
    source: '10.0.0.6',
    target: '10.0.0.5'
  })
})

test.each([
  ['proxy ARP', [claim('10.0.0.6', A, 'reply'), claim('10.0.0.7', A, 'reply'), claim('10.0.0.7', B, 'request')]],
  ['a router on two subnets', [claim('10.0.1.5', A, 'request')]],
  ['a host with two addresses', [claim('10.0.0.5', A, 'request'), claim('10.0.0.6', A, 'request')]],
  ['a standby that takes over', [claim('10.0.0.6', C, 'request', 1), claim('10.0.0.5', C, 'request')]],
  ['a virtual router', [claim('10.0.0.5', VRRP, 'request', 1), claim('10.0.0.6', VRRP, 'request')]]
])('%s neither merges nor splits devices', (_, claims) => {
  const devices = new Devices(BASELINE)
  for (const one of claims) expect(devices.resolve(one).source).toBe(one.source)
})

test.each(['calibrated', 'dt'] as const)(
  'a %s transfer brings no alias, and matches a newcomer by what it does',
  (method) => {
    const plant = (station: string, mac: string, ports: number[]) =>
      learn([
        claim(station, C, 'request', 1),
        claim(station, mac, 'request'),
        event(station, 'has_name', `${mac.slice(-2)}.plant`, 'domain', HOUR),
        ...ports.map((port) => event(station, 'connect', `8.8.8.8:${port}`, 'socket', HOUR))
      ])
    const source = plant('10.1.0.5', A, [53, 80, 123, 443, 853])
    const target = plant('10.2.0.9', B, [53, 80, 123, 443])
    const { network, summary } = transfer({ sources: [{ name: 'vendor', network: source }], target, method })
    const aliases = (of: Network) => linksOf(of).filter((link) => link.includes('has_'))
    expect(aliases(network)).toEqual(aliases(target))
    expect(summary.fits[0].matchedEntities).toBe(1)
  }
)
