import { readFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import Papa from 'papaparse'
import { describe, expect, it } from 'vitest'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import { scoreFiles, type ScoreFiles } from '../../src-main/app/files/score-links.ts'
import { compute } from '../../src-main/app/slice/backends.ts'
import { encodeModel } from '../../src-main/exchange/model.ts'
import { encodeNetwork } from '../../src-main/exchange/plnet.ts'
import { ends, networkOf } from '../network/networks.ts'
import { temporaryFolder } from './fixtures.ts'
import { twoCellsLinks } from './two-cells.ts'

const OTHERS = [
  'host:panel-a0 writes host:plc-a1',
  'user:backup logs_on host:panel-a0',
  'host:backup reads host:plc-a0',
  'host:panel-a1 runs process:c:\\scada\\view.exe'
]
const network = networkOf([...twoCellsLinks(4), ...OTHERS.map(ends)])
const { result: model } = await compute('wasm', 'train', { network, settings: SLICE_DEFAULTS })
const plnet = encodeNetwork(network, encodeModel(model))

async function score(pairs: string | Uint8Array, bytes: Uint8Array = plnet, more: Partial<ScoreFiles> = {}) {
  const { path, write } = temporaryFolder()
  const files = { pairs: write('pairs.csv', pairs), network: write('site.plnet', bytes), out: path('out.csv') }
  const scoring = await scoreFiles(
    { ...files, explain: path('why.json'), settings: SLICE_DEFAULTS, backend: 'wasm', ...more },
    { times: { timeZone: 'UTC' }, onProgress() {} }
  )
  const { data } = Papa.parse<string[]>(readFileSync(files.out, 'utf8'), { delimiter: ',', skipEmptyLines: true })
  const scores = data.slice(1).map((cells) => Number(cells.at(-1)))
  return { ...scoring, table: data, scores, why: JSON.parse(readFileSync(path('why.json'), 'utf8')) }
}

describe('the pairs', () => {
  it('come out in order with their own columns, safe in a spreadsheet', async () => {
    const { table, scores, why, strangers } = await score(
      'Note;Target;Source;Score\n"=1+1";plc-a0;panel-a0;-1.50\n"a;b";@nobody;panel-a0;\nagain;plc-a0;panel-a0;3\n'
    )
    expect(table.map((cells) => cells.slice(0, -1))).toEqual([
      ['Note', 'Target', 'Source', 'earlier_score'],
      ["'=1+1", 'plc-a0', 'panel-a0', '-1.50'],
      ['a;b', "'@nobody", 'panel-a0', ''],
      ['again', 'plc-a0', 'panel-a0', '3']
    ])
    expect(table[0].at(-1)).toBe('score')
    expect(scores[2]).toBe(scores[0])
    expect(strangers).toBe(1)
    expect(why).toMatchObject(scores.map((score, i) => ({ line: i + 2, score })))
  })

  it('find their stable names, and their types by name or by relation', async () => {
    const { why } = await score(
      'source,relation,target\nPANEL-A0,Runs,C:/Scada/View.exe\nbackup,logs_on,panel-a1\nbackup,reads,plc-a1\npanel-a1,runs,NEW.exe\n'
    )
    expect(why).toMatchObject(
      [
        'host:panel-a0 runs process:c:\\scada\\view.exe',
        'user:backup logs_on host:panel-a1',
        'host:backup reads host:plc-a1',
        'host:panel-a1 runs process:new.exe'
      ].map((text) => ({ link: ends(text) }))
    )
  })

  it('take the likeliest relation where none is given', async () => {
    const each = await score('source,relation,target\npanel-a0,reads,plc-a0\npanel-a0,writes,plc-a0\n')
    expect((await score('source,target\npanel-a0,plc-a0\n')).scores).toEqual([Math.max(...each.scores)])
  })

  it('are found in a network without types or relations', async () => {
    const plain = Buffer.from('source,target\na,b\nb,c\n')
    const settings = { ...SLICE_DEFAULTS, method: 'node2vec' as const }
    const pairs = 'source,source_type,relation,target,target_type\na,host,reads,c,host\n'
    expect((await score(pairs, plain, { settings })).strangers).toBe(0)
  })

  it.each([
    ['source,target\na,b\nc\nd,e\n', /line 3: .*too few fields/],
    ['source,target,note\na,,x\n', /line 2: .*no source or no target/],
    ['source,target\n"a,b\nc,d\n', /line 2: .*stray quote/],
    [Buffer.from('source,target\ncaf\xe9,b\n', 'latin1'), /line 2: .*not UTF-8/],
    ['source,target,relation\na,b,reads\na,c,rea', /line 3: .*cut off/],
    ['source,target,source\na,b,c\n', /line 1: .*twice/],
    ['from,to\na,b\n', /No header/],
    ['source,target\n', /no pair/],
    ['source,target\npanel-a0,plc-a0\nbackup,plc-a1\n', /line 3: .*host and user.*source_type/]
  ])('are refused rather than dropped or guessed: %j', (pairs, message) =>
    expect(score(pairs)).rejects.toThrow(message)
  )
})

describe('a carried model', () => {
  const pairs = 'source,relation,target\npanel-a0,reads,plc-a0\n'

  it('scores as a fresh one does, and is used only under its own settings', async () => {
    const [carried, fresh] = [await score(pairs), await score(pairs, encodeNetwork(network))]
    expect([carried.usedCarriedModel, fresh.usedCarriedModel]).toEqual([true, false])
    expect(carried.scores).toEqual(fresh.scores)
    const settings = { ...SLICE_DEFAULTS, method: 'node2vec' as const }
    expect((await score(pairs, plnet, { settings })).usedCarriedModel).toBe(false)
  })

  it.each([
    [JSON.stringify({ version: 2 }), /field model\.version/],
    ['{"version":', /cut off/],
    [encodeModel({ ...model, weights: model.weights.slice(1) }), /sizes do not fit/],
    [
      encodeModel({ ...model, vectors: { ...model.vectors, values: model.vectors.values.slice(1) } }),
      /sizes do not fit/
    ],
    [
      encodeModel({ ...model, weights: model.weights.map((values) => values.map(() => NaN)) }),
      /field model\.weights\.0/
    ]
  ])('is refused if damaged (%#)', async (damaged, message) => {
    const document = { ...JSON.parse(gunzipSync(plnet).toString()), model: damaged.toString() }
    await expect(score(pairs, gzipSync(JSON.stringify(document)))).rejects.toThrow(message)
  })
})
