import Papa from 'papaparse'
import { describe, expect, it } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { csvChunks } from '../../src-main/exchange/csv.ts'
import { EXPORT_ENDINGS, exportNetwork } from '../../src-main/exchange/export.ts'
import { decodeNetwork } from '../../src-main/exchange/plnet.ts'
import { xmlText } from '../../src-main/exchange/xml.ts'
import { NetworkBuilder } from '../../src-main/network/builder.ts'
import { NO_EXPOSURE, TRANSFERRED, type Network } from '../../src-main/network/network.ts'

const ODD = 'c:\\<user>\\"a" & b,\nø.txt'
const ends = { source: 'hmi', sourceType: 'host', target: ODD, targetType: 'file' }

function twoLinks() {
  const builder = new NetworkBuilder()
  builder.set(builder.linkByEnds({ ...ends, relation: 'create' }), { count: 3, first: 0, last: 1500, days: 1 })
  builder.set(builder.linkByEnds({ ...ends, relation: 'read' }), {
    origin: TRANSFERRED,
    confidence: 0.75,
    from: builder.note('=Vendor'),
    reason: builder.note('Seen weekly.')
  })
  return builder.build(NO_EXPOSURE)
}

const textOf = (network: Network, path: string) => [...exportNetwork(network, path)].join('')
const parse = (csv: string) => Papa.parse<string[]>(csv, { skipEmptyLines: true, newline: '\n' }).data

describe('exportNetwork', () => {
  it('writes a link table', () => {
    expect(parse(textOf(twoLinks(), 'x.CSV'))).toEqual([
      'source,source_type,relation,target,target_type,count,origin,confidence,held,first,last,days_seen,from,reason'.split(
        ','
      ),
      [
        'hmi',
        'host',
        'create',
        ODD,
        'file',
        '3',
        'observed',
        '1',
        '0',
        '1970-01-01T00:00:00.000Z',
        '1970-01-01T00:00:01.500Z',
        '1',
        '',
        ''
      ],
      ['hmi', 'host', 'read', ODD, 'file', '0', 'transferred', '0.75', '0', '', '', '0', "'=Vendor", 'Seen weekly.']
    ])
  })

  it('writes a .plnet that reads back the same', () => {
    const [bytes] = exportNetwork(twoLinks(), 'x.plnet')
    expect(decodeNetwork(bytes as Uint8Array, 'x.plnet')).toEqual(twoLinks())
  })

  it('writes node-link JSON', () => {
    expect(JSON.parse(textOf(twoLinks(), 'x.json'))).toMatchObject({
      nodes: [
        { id: 0, name: ODD, type: 'file' },
        { id: 1, name: 'hmi', type: 'host' }
      ],
      links: [
        { source: 1, target: 0, relation: 'create', count: 3, days_seen: 1 },
        { source: 1, target: 0, relation: 'read', origin: 'transferred', first: null, from: '=Vendor' }
      ]
    })
  })

  const escaped = 'c:\\&lt;user&gt;\\&quot;a&quot; &amp; b,&#10;ø.txt'

  it('writes GraphML whose data all have a key', () => {
    const xml = textOf(twoLinks(), 'x.graphml')
    expect(xml).toContain(`<node id="n0"><data key="name">${escaped}</data><data key="type">file</data></node>`)
    expect(xml).toContain('<edge id="e1" source="n1" target="n0"><data key="relation">read</data>')
    const named = (pattern: RegExp) => new Set(Array.from(xml.matchAll(pattern), (match) => match[1]))
    expect(named(/<data key="(\w+)"/g)).toEqual(named(/<key id="(\w+)"/g))
  })

  it('writes GEXF that keeps parallel links apart', () => {
    const xml = textOf(twoLinks(), 'x.gexf')
    expect(xml).toContain(`<node id="n0" label="${escaped}">`)
    expect(xml).toContain('source="n1" target="n0" kind="create"')
    expect(xml).toContain('source="n1" target="n0" kind="read"')
    expect(xml.match(/<attvalue for="first"/g)).toHaveLength(1)
  })

  it('writes an empty network', () => {
    const empty = new NetworkBuilder().build(NO_EXPOSURE)
    expect(JSON.parse(textOf(empty, 'x.json'))).toMatchObject({ nodes: [], links: [] })
    expect(parse(textOf(empty, 'x.csv'))).toHaveLength(1)
  })

  it.each(EXPORT_ENDINGS.filter((ending) => ending !== '.plnet'))('streams %s and loses no link', (ending) => {
    const builder = new NetworkBuilder()
    for (let i = 0; i < 5000; i++) builder.linkByEnds({ ...ends, relation: 'read', target: `file ${i}` })
    const chunks = [...exportNetwork(builder.build(NO_EXPOSURE), `x${ending}`)]
    expect(chunks.length).toBeGreaterThan(2)
    expect(chunks.join('').match(/observed/g)).toHaveLength(5000)
  })

  it('refuses an unknown ending before anything is written', () => {
    expect(() => exportNetwork(twoLinks(), 'x.xlsx')).toThrow(InputError)
    expect(() => exportNetwork(twoLinks(), 'csv')).toThrow(/\.graphml/)
  })
})

it('spells out the characters that XML forbids', () => {
  expect(xmlText('a\0b\x1b\uD800\uFFFF😀')).toBe('aU+0000bU+001BU+D800U+FFFF😀')
})

it('keeps formulas as text and negative numbers as numbers', () => {
  const csv = [...csvChunks(['a', 'b', 'c', 'd'], [['-1+2', -0.5, null, 'x\ry']])].join('')
  expect(csv).toBe(`a,b,c,d\n'-1+2,-0.5,,"x\ry"\n`)
})
