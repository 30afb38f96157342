// Detection on sensor histories, beside PCA and pairwise ARX: node test/bench/signal-quality.ts FOLDER [METHOD...].
// Labels only judge the alarms.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Matrix } from 'ml-matrix'
import { sum } from '../../src-main/compute/arrays.ts'
import { eigenpairs } from '../../src-main/compute/small-matrix.ts'
import { detectSignals } from '../../src-main/signals/detect.ts'
import { learnSignals } from '../../src-main/signals/learn.ts'
import { momentsOf, quantilesOf } from '../../src-main/signals/statistics.ts'
import { transferSignals } from '../../src-main/signals/transfer.ts'
import { readRows } from './host-logs.ts'

const [folder, ...chosen] = process.argv.slice(2)
const tables = new Map()
const table = (name) => tables.get(name) ?? tables.set(name, readRows(join(folder, `${name}.csv.gz`))).get(name)
const named = (set, pattern) =>
  readdirSync(join(folder, set))
    .filter((file) => pattern.test(file))
    .map((file) => `${set}/${file.replace('.csv.gz', '')}`)
const mean = (values) => sum(values) / values.length
const share = (rows, test) => rows.filter(test).length / rows.length
const isFaulty = ({ label }) => label === '1'
const inAlarm = ({ alarm }) => alarm
const falseAlarms = (rows) =>
  share(
    rows.filter((row) => !isFaulty(row)),
    inAlarm
  )
const faultsIn = (rows) =>
  rows.reduce(
    (runs, row, i) => (isFaulty(row) && (i && isFaulty(rows[i - 1]) ? runs.at(-1).push(row) : runs.push([row])), runs),
    []
  )

function tracesOf(rows) {
  const times = Float64Array.from(rows, ({ time }) => Date.parse(time))
  const names = Object.keys(rows[0]).filter((name) => !['time', 'label', 'causes'].includes(name))
  return names.map((name) => ({ name, unit: '', times, values: Float64Array.from(rows, (row) => Number(row[name])) }))
}

const detectorOf = (model) => (rows) => {
  const { outcomeAt } = detectSignals(model, tracesOf(rows))
  return rows.map(({ time, label, causes }) => {
    const { score, finding } = outcomeAt(Date.parse(time))
    return { label, causes, score, finding, alarm: finding !== undefined }
  })
}

/** T² and the squared error on the components that hold 90% of the variance, each against its own 99th percentile. */
function pca(rows) {
  const moments = tracesOf(rows).map(({ values }) => momentsOf(values))
  const scaled = (rows) =>
    new Matrix(
      tracesOf(rows).map(({ values }, i) =>
        values.map((value) => (value - moments[i].mean) / (Math.sqrt(moments[i].variance) || 1))
      )
    )
  const normal = scaled(rows)
  const pairs = eigenpairs(Float64Array.from(normal.mmul(normal.transpose()).div(rows.length).to1DArray()))
  const values = pairs.map(({ value }) => value)
  const kept = values.findIndex((_, i) => sum(values.slice(0, i + 1)) >= 0.9 * sum(values)) + 1
  const statistics = (rows) => {
    const parts = new Matrix(pairs.map(({ vector }) => vector)).mmul(scaled(rows)).transpose().to2DArray()
    return [(part, i) => (i < kept ? part ** 2 / values[i] : 0), (part, i) => (i < kept ? 0 : part ** 2)].map((term) =>
      Float64Array.from(parts, (row) => sum(row.map(term)))
    )
  }
  const limits = statistics(rows).map((values) => quantilesOf(values, 0.99)[0] || 1)
  return (rows) => {
    const [first, second] = statistics(rows)
    const scores = first.map((value, i) => Math.max(value / limits[0], second[i] / limits[1]))
    return rows.map(({ label }, i) => ({ label, score: scores[i], alarm: scores[i] > 1 }))
  }
}

const learn = (rows, method) => learnSignals(tracesOf(rows), { method })
const METHODS = {
  sparse: async (rows) => detectorOf(await learn(rows)),
  pairwise: async (rows) => detectorOf(await learn(rows, 'pairwise')),
  pca
}
const shown = (...figures) => figures.map((figure) => figure.toFixed(3)).join(' / ')

/** Faulty rows over the 99th percentile of normal ones, faulty rows in alarm, and normal rows in alarm. */
function rates(detect, normal, set) {
  const scored = detect(normal)
  const [limit] = quantilesOf(
    Float64Array.from(scored, ({ score }) => score),
    0.99
  )
  const runs = named(set, /fault/).map((name) => detect(table(name).slice(0, normal.length)).filter(isFaulty))
  return shown(
    mean(runs.map((rows) => share(rows, ({ score }) => score > limit))),
    mean(runs.map((rows) => share(rows, inAlarm))),
    falseAlarms(scored)
  )
}

async function measure(train) {
  const batadal = (await train(table('batadal/normal')))(table('batadal/attacks'))
  const delay = mean(faultsIn(batadal).map((rows) => (rows.some(inAlarm) ? rows.findIndex(inAlarm) / rows.length : 1)))
  const [skab, servers, hits] = [[], [], []]
  for (const rows of named('skab', /csv/).map(table)) skab.push(...(await train(rows.slice(0, 400)))(rows.slice(400)))
  for (const name of named('asd', /faults/))
    servers.push(...(await train(table(name.replace('faults', 'normal'))))(table(name)))
  const faults = faultsIn(servers)
  for (const rows of faults.filter((rows) => rows.some(({ finding }) => finding))) {
    const [[{ entities }]] = [...Map.groupBy(rows.filter(inAlarm), ({ finding }) => finding)].sort(
      ([, a], [, b]) => b.length - a.length
    )
    const causes = rows[0].causes.split(' ')
    hits.push(share(causes, (cause) => entities.slice(0, causes.length).includes(cause)))
  }
  return {
    'BATADAL: S / false': shown(
      (1 - delay) / 2 + (share(batadal.filter(isFaulty), inAlarm) + 1 - falseAlarms(batadal)) / 4,
      falseAlarms(batadal)
    ),
    'TEP: detected / in alarm / false': rates(await train(table('tep/normal')), table('tep/normal-2'), 'tep'),
    'SKAB: F1 / false': shown(
      (2 * skab.filter(isFaulty).filter(inAlarm).length) / (skab.filter(isFaulty).length + skab.filter(inAlarm).length),
      falseAlarms(skab)
    ),
    'servers: found / hit rate / false': shown(
      share(faults, (rows) => rows.some(inAlarm)),
      mean(hits),
      falseAlarms(servers)
    )
  }
}

const results = {}
for (const method of chosen.length ? chosen : Object.keys(METHODS)) results[method] = await measure(METHODS[method])
console.table(results)

const target = table('tep-modes/mode3-normal')
const source = await learn(table('tep-modes/mode1-normal'))
const renamed = {
  ...source,
  signals: source.signals.map((facts) => ({ ...facts, name: facts.name.replace(/(\D+)(\d+)/, 'Reference.$1_0$2.PV') }))
}
const nameless = { ...source, signals: source.signals.map((facts, i) => ({ ...facts, name: 'z'.repeat(i + 1) })) }
const young = {}
for (const rows of [30, 100, 300, 1000]) {
  const own = await learn(target.slice(0, rows))
  const from = (model) => transferSignals([{ name: 'source', model }], own).model
  const models = {
    alone: own,
    'with transfer': from(source),
    'tags spelled otherwise': from(renamed),
    'tags unrelated': from(nameless)
  }
  young[`${rows} rows`] = Object.fromEntries(
    Object.entries(models).map(([name, model]) => [name, rates(detectorOf(model), target.slice(1000), 'tep-modes')])
  )
}
console.log('Tennessee Eastman, mode 1 to mode 3: detected / in alarm / false')
console.table(young)
