import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { decodeNetwork, encodeNetwork, isPlnet } from '../../src-main/exchange/plnet.ts'
import { simulateSite } from '../../src-main/sample/plant.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { learnFrom, networkOf } from '../network/networks.ts'

const { network } = transfer({
  sources: [{ name: 'Vendor', network: learnFrom(simulateSite({ site: 'vendor', days: 10 })) }],
  target: learnFrom(simulateSite({ site: 'new', days: 2 }))
})
const bytes = encodeNetwork(network)

function altered(change) {
  const document = JSON.parse(gunzipSync(bytes).toString())
  change(document)
  return gzipSync(JSON.stringify(document))
}

test('a network comes back whole, transferred links and all', () => {
  expect(network.links.held).toContain(1)
  expect(decodeNetwork(bytes, 'a.plnet')).toEqual(network)
  expect(decodeNetwork(encodeNetwork(networkOf([])), 'a.plnet')).toEqual(networkOf([]))
})

test('it is told from its content', () => {
  expect([bytes, gzipSync('time,source\n'), new Uint8Array()].map(isPlnet)).toEqual([true, false, false])
})

test.each([
  ['cut off', bytes.subarray(0, bytes.length >> 1), /a\.plnet: .*cut off/],
  ['newer', altered((file) => file.version++), /a\.plnet, field version: .*newer Plumbline/],
  ['a confidence above 1', altered((file) => (file.links.confidence[0] = 2)), /field links\.confidence/],
  ['a short column', altered((file) => file.links.count.pop()), /differ in length/],
  ['a link to nothing', altered((file) => (file.links.target[0] = 1e6)), /that it lacks/],
  ['a repeated entity', altered((file) => (file.entities.name[1] = file.entities.name[0])), /repeated/]
])('%s is refused', (_, file, message) => {
  expect(() => decodeNetwork(file, 'a.plnet')).toThrow(message)
})
