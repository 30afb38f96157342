// What holds for every transfer method.
import { describe, expect, test } from 'vitest'
import { TRANSFER_METHODS } from '#shared/transfer.ts'
import { seededRandom, shuffle } from '../../src-main/compute/random.ts'
import { decodeNetwork, encodeNetwork } from '../../src-main/exchange/plnet.ts'
import { simulateSite } from '../../src-main/sample/plant.ts'
import { hazardOf } from '../../src-main/tinet/sensitive-links.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { ends, learnFrom, linksOf, networkOf, textOf } from '../network/networks.ts'
import { syntheticSites } from './synthetic.ts'

const vendorEvents = simulateSite({ site: 'vendor', days: 15 })
const youngEvents = simulateSite({ site: 'new', days: 3 })
const vendor = learnFrom(vendorEvents)
const young = learnFrom(youngEvents)
const random = syntheticSites({ entities: 150 })
const empty = networkOf([])
const tiny = networkOf([ends('x:a r x:b')])
const SHAPES = {
  plants: [vendor, young],
  'graphs without times': [random.source, random.target],
  'a source without times': [networkOf(linksOf(vendor)), young],
  'a target without times': [vendor, networkOf(linksOf(young))],
  disjoint: [random.source, young],
  identical: [vendor, vendor],
  tiny: [networkOf(['x:a r x:b', 'x:b r x:c'].map(ends)), tiny],
  'only a loop': [networkOf([ends('x:a r x:a')]), tiny],
  'an empty source': [empty, young],
  'an empty target': [vendor, empty],
  'both empty': [empty, empty]
}

describe.each(TRANSFER_METHODS)('%s', (method) => {
  const run = (source, target, options = {}) =>
    transfer({ sources: [{ name: 'Vendor', network: source }], target, method, ...options })

  test.each(Object.entries(SHAPES))('%s: keeps what was observed, and marks what it adds', (_, [source, target]) => {
    const { network, summary } = run(source, target)
    const { observed = [], transferred = [] } = Object.groupBy(linksOf(network), (link) => link.origin)
    expect(observed).toEqual(linksOf(target))
    expect(summary).toMatchObject({
      addedLinks: transferred.length,
      heldLinks: transferred.filter((link) => link.held).length
    })
    for (const link of transferred)
      expect([link.from, link.count, link.reason.length > 10]).toEqual(['Vendor', 0, true])
    expect(transferred.filter((link) => hazardOf(link) && !link.held)).toEqual([])
    expect(decodeNetwork(encodeNetwork(network), 'result')).toEqual(network)
    // JSON would turn a NaN into null.
    expect(JSON.parse(JSON.stringify(summary))).toEqual(summary)
  })

  test('adds nothing to an identical network, or with no source', () => {
    expect(run(vendor, vendor).summary.addedLinks).toBe(0)
    expect(transfer({ sources: [], target: young, method }).network).toEqual(young)
  })

  test('adds nothing from a disjoint network, unless told to copy', () => {
    expect(run(random.source, young).summary.addedLinks).toBe(method === 'dt' ? linksOf(random.source).length : 0)
  })

  test('a seed fixes the output, whatever the order of the events or the sources', () => {
    const shuffled = (events) => learnFrom(shuffle([...events], seededRandom(3)))
    expect(run(shuffled(vendorEvents), shuffled(youngEvents), { seed: 7 })).toEqual(run(vendor, young, { seed: 7 }))
    const sources = [
      { name: 'A', network: vendor },
      { name: 'B', network: learnFrom(vendorEvents.slice(0, 20_000)) }
    ]
    expect(transfer({ sources: sources.toReversed(), target: young, method })).toEqual(
      transfer({ sources, target: young, method })
    )
  })

  test("none of the vendor's addresses becomes normal here", () => {
    const normal = linksOf(run(vendor, young).network).filter((link) => !link.held)
    expect(normal.map(textOf).filter((text) => /:10\.0\./.test(text))).toEqual([])
  })

  test('progress only rises', () => {
    const fractions = []
    run(vendor, young, { onProgress: ({ fraction }) => fractions.push(fraction) })
    expect(fractions.length).toBeGreaterThan(1)
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect(fractions.at(-1)).toBeLessThanOrEqual(1)
  })
})
