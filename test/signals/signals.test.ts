import { beforeAll, describe, expect, test } from 'vitest'
import { decodePlnet, encodeNetwork } from '../../src-main/exchange/plnet.ts'
import { HOUR } from '../../src-main/network/buckets.ts'
import { withoutSignals, withSignals } from '../../src-main/signals/as-network.ts'
import { detectSignals, historyFor } from '../../src-main/signals/detect.ts'
import { aligned, seriesOf } from '../../src-main/signals/history.ts'
import { learnSignals } from '../../src-main/signals/learn.ts'
import { matchSignals } from '../../src-main/signals/matching.ts'
import { plotOf } from '../../src-main/signals/plot.ts'
import { transferSignals } from '../../src-main/signals/transfer.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { ends, linksOf, networkOf, textOf } from '../network/networks.ts'
import { rig, START, STEP } from './rig.ts'

let model
beforeAll(async () => {
  model = await learnSignals(rig({ rows: 3000 }))
})
const later = (spoil?, settings = {}) => rig({ rows: 600, from: 3000, seed: 2, spoil, ...settings })
const during = (change) => (readings, row) => row >= 200 && row < 300 && change(readings, row)
const outline = (traces, against = model) =>
  detectSignals(against, traces).findings.map(({ fault, entities }) => [fault, entities[0]])
const series = (name, samples) => ({
  name,
  unit: '',
  times: Float64Array.from(Object.keys(samples)),
  values: Float64Array.from(Object.values(samples))
})

describe('aligning', () => {
  test('holds a value until the next, but no longer than it may', () => {
    const { times, columns } = aligned(
      [series('a', { 0: 1, 10: 2, 20: NaN, 30: 4, 31: 5, 40: 6 }), series('b', { 8: 7 }), undefined],
      10,
      [99, 25],
      1e6
    )
    expect([...times]).toEqual([0, 8, 20, 30, 40])
    expect(columns.map((column) => [...column])).toEqual([[1, 1, NaN, 4, 6], [NaN, 7, 7, 7, NaN], Array(5).fill(NaN)])
  })

  test('overlapping files, in any order, give the model of one', async () => {
    const whole = rig({ rows: 400 })
    const part = (from, until) =>
      whole.map((trace) => ({
        ...trace,
        times: trace.times.slice(from, until),
        values: trace.values.slice(from, until)
      }))
    expect(await learnSignals([...part(150, 400), ...part(0, 250)])).toEqual(await learnSignals(whole))
    expect([...seriesOf([series('a', { 1: 5 }), series('a', { 1: NaN })])[0].values]).toEqual([5])
  })

  test('too few rows are refused', () => expect(learnSignals(rig({ rows: 5 }))).rejects.toThrow('learning needs 10'))
})

describe('learning', () => {
  const kindsOf = (name) => model.invariants.filter(({ signal }) => model.signals[signal].name === name)

  test('finds the true formula', () => {
    const { terms, intercept } = kindsOf('outlet').find(({ kind }) => kind === 'others')
    const weightOn = (name) =>
      terms.filter(({ signal }) => model.signals[signal].name === name).reduce((total, { weight }) => total + weight, 0)
    expect(
      [weightOn('level'), weightOn('demand') + 2 * weightOn('meter'), intercept].map((value) => value.toFixed(1))
    ).toEqual(['0.1', '-0.2', '2.0'])
  })

  test('holds noise and a constant to their level, drift to its course, and a pump to its running', () => {
    expect(['voltage', 'spare', 'room'].map((name) => kindsOf(name).map(({ kind }) => kind))).toEqual([
      ['level'],
      ['level'],
      ['dynamic']
    ])
    expect(kindsOf('inflow').map(({ kind }) => kind)).toContain('running')
  })

  test('pairwise ARX takes one other signal at a time', async () => {
    const { invariants } = await learnSignals(rig(), { method: 'pairwise' })
    expect(new Set(invariants.map(({ terms }) => new Set(terms.map(({ signal }) => signal)).size))).toEqual(
      new Set([2])
    )
  })

  test('signals and events share one network, and a .plnet keeps both', () => {
    const events = networkOf([ends('host:a talks host:b')])
    const network = withSignals(events, model)
    expect(linksOf(network).map(textOf)).toEqual(
      expect.arrayContaining([
        'host:a talks host:b',
        'signal:level explains signal:outlet',
        'signal:spare holds signal:spare'
      ])
    )
    expect(linksOf(withoutSignals(network))).toEqual(linksOf(events))
    expect(decodePlnet(encodeNetwork(network), 'x').network.signals).toEqual(model)
    const broken = { ...model, invariants: [{ ...model.invariants[0], signal: 99 }] }
    expect(() => decodePlnet(encodeNetwork({ ...network, signals: broken }), 'x')).toThrow('damaged')
  })
})

describe('detection', () => {
  test.each([
    ['as it is', undefined],
    [
      'rounded to two decimals',
      (readings) => Object.keys(readings).forEach((name) => (readings[name] = Number(readings[name].toFixed(2))))
    ],
    ['with a few bad values', (readings, row) => row % 50 === 0 && (readings.level = NaN)]
  ])('ordinary running, %s, gives nothing', (_, spoil) => expect(outline(later(spoil))).toEqual([]))

  test.each([
    ['process', 'outlet', (readings) => (readings.outlet += 0.3)],
    ['process', 'spare', (readings) => (readings.spare = 1.2)],
    ['frozen', 'outlet', (readings) => (readings.outlet = 5.01)],
    ['missing', 'level', (readings) => (readings.level = NaN)],
    ['out-of-range', 'demand', (readings) => (readings.demand = -9999)]
  ])('a %s fault of %s is one finding that names it', (fault, name, change) =>
    expect(outline(later(during(change)))).toEqual([[fault, name]])
  )

  test('no row depends on a later one', () => {
    const traces = later(during((readings, row) => (row < 250 ? (readings.outlet += 0.2) : (readings.demand = 9.99))))
    const outcomes = (rows) => {
      const times = traces[0].times.subarray(0, rows)
      const { outcomeAt } = detectSignals(
        model,
        traces.map((trace) => ({ ...trace, times, values: trace.values.subarray(0, rows) }))
      )
      return Array.from(times, (time) => [outcomeAt(time).score, !outcomeAt(time).finding])
    }
    const whole = outcomes(600)
    for (const rows of [1, 201, 255, 270, 303]) expect(outcomes(rows)).toEqual(whole.slice(0, rows))
  })

  test('a daily profile finds a flat day, and gives way to a wrong clock', async () => {
    const load = (from, days, valueAt) => {
      const times = Float64Array.from({ length: 96 * days }, (_, row) => START + (from * 24 + row / 4) * HOUR)
      return [
        {
          name: 'load',
          unit: '',
          times,
          values: times.map((time, row) => valueAt(time / HOUR, row) + 0.05 * Math.sin(row ** 2))
        }
      ]
    }
    const wave = (hour) => Math.sin((Math.PI * hour) / 12)
    const daily = await learnSignals(load(0, 14, wave))
    const fading = (hour, row) => wave(hour) * (1 - 0.8 * Math.exp(-(((row - 312) / 40) ** 2)))
    expect(outline(load(14, 5, fading), daily)).toEqual([['process', 'load']])
    expect(
      outline(
        load(14, 5, (hour) => wave(hour + 9)),
        daily
      )
    ).toEqual([])
  })

  test('tells what it could not check, and refuses signals that are all unknown', () => {
    const traces = later().map((trace) => (trace.name === 'voltage' ? { ...trace, name: 'volts' } : trace))
    expect(detectSignals(model, traces)).toMatchObject({ unknown: ['volts'], absent: ['voltage'], findings: [] })
    expect(() => detectSignals(model, later(undefined, { prefix: 'x' }))).toThrow('knows none')
  })

  test('a thinned plot keeps a spike of one row', () => {
    const history = historyFor(
      model,
      later((readings, row) => row === 333 && (readings.outlet = 99))
    )
    const plot = plotOf(model, history, 4, { from: 0, until: 600, points: 60 })
    expect(plot.times.length).toBeLessThanOrEqual(60)
    const spike = plot.measured.indexOf(99)
    expect(plot.times[spike]).toBe(START + 3333 * STEP)
    expect(plot.expected[spike]).toBeLessThan(7)
  })
})

describe('transfer', () => {
  const site = { setPoint: 60, prefix: 'Site2.' }
  const young = (rows) => learnSignals(rig({ rows, seed: 3, from: 3000 - rows, ...site }))

  test('matches by words and behaviour, and follows a person', async () => {
    const { signals } = await young(40)
    const pairs = (rules?) =>
      matchSignals(model.signals, signals, rules)
        .matches.map(({ source, target, verdict }) => `${source} ${target} ${verdict}`)
        .sort()
    expect(pairs()).toEqual(model.signals.map(({ name }) => `${name} Site2.${name} proposed`))
    const rule = (source, target, verdict) => ({ type: 'signal', source, target: `Site2.${target}`, verdict })
    const ruled = pairs([rule('level', 'voltage', 'confirmed'), rule('pump', 'pump', 'rejected')])
    expect(ruled.filter((pair) => /voltage|pump.*pump/.test(pair))).toEqual([
      'level Site2.voltage confirmed',
      'pump Site2.pump rejected'
    ])
  })

  test('40 rows and a source find a fault, and nothing in ordinary running', async () => {
    const own = await young(40)
    const [source, target] = [model, own].map((signals) => withSignals(networkOf([]), signals))
    const { network, summary } = transfer({ sources: [{ name: 'vendor', network: source }], target })
    expect(summary.signals).toMatchObject({ matched: 9, isMature: false })
    expect(linksOf(network).some(({ origin, from }) => origin === 'transferred' && from === 'vendor')).toBe(true)
    expect(outline(later(undefined, site), network.signals)).toEqual([])
    const faulty = later(
      during((readings) => (readings.outlet += 0.5)),
      site
    )
    expect(outline(faulty, network.signals).map(([fault]) => fault)).toEqual(['process'])
  })

  test('the words of a tag count however they are joined', () => {
    const named = (...names) => names.map((name) => ({ ...model.signals[0], name }))
    const { matches } = matchSignals(
      named('FILTER_HEAD_LOSS', 'SUPPLY_PUMP_POWER'),
      named('PDT201.HeadLoss', 'JT7.PumpPower')
    )
    expect(matches.map(({ source, target }) => `${source} ${target}`).sort()).toEqual([
      'FILTER_HEAD_LOSS PDT201.HeadLoss',
      'SUPPLY_PUMP_POWER JT7.PumpPower'
    ])
  })

  test('a mature site takes nothing', async () => {
    const own = await young(700)
    expect(transferSignals([{ name: 'vendor', model }], own).model).toBe(own)
  })
})
