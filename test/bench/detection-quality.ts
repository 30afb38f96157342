// Table 2 of TINET's paper: node test/bench/detection-quality.ts FOLDER, where FOLDER holds the host logs.
// Labels only leave attacks out of what is learned, and judge the findings.
import { join } from 'node:path'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import { sum } from '../../src-main/compute/arrays.ts'
import { useBackend } from '../../src-main/compute/backends/use-backend.ts'
import { Detector } from '../../src-main/detect/detector.ts'
import { NO_PACK } from '../../src-main/detect/knowledge.ts'
import { simulateNextDay, simulateSite } from '../../src-main/sample/plant.ts'
import { scoreLinks, trainSlice } from '../../src-main/slice/slice.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { learnFrom } from '../network/networks.ts'
import { readEvents } from './host-logs.ts'

const normal = (events) => events.filter(({ attack }) => !attack)
const minuteOf = ({ time }) => Math.floor(time / 60_000)

/** Attack records with no pause of five minutes between them are one attack. */
function host(name) {
  let [attacks, last] = [0, -Infinity]
  return readEvents(join(process.argv[2], `${name}.csv.gz`)).map((event) => {
    if (event.label !== '1') return event
    attacks += Number(event.time - last >= 300_000)
    last = event.time
    return { ...event, attack: `${name} ${attacks}` }
  })
}

function realCase([from, to]) {
  const events = host(to)
  const minutes = [...new Set(events.map(minuteOf))].sort((a, b) => a - b)
  const isYoung = (event) => minuteOf(event) < minutes[minutes.length >> 2]
  return {
    source: learnFrom(normal(host(from))),
    young: learnFrom(normal(events.filter(isYoung))),
    mature: learnFrom(normal(events)),
    later: events.filter((event) => !isYoung(event))
  }
}

const simulatedCase = (seed) => ({
  source: learnFrom(simulateSite({ site: 'vendor', days: 30, seed })),
  young: learnFrom(simulateSite({ site: 'new', days: 3, seed })),
  mature: learnFrom(simulateSite({ site: 'new', days: 30, seed })),
  later: simulateNextDay(seed).map(({ event, attack }) => ({ ...event, attack }))
})

/** A link that repeats within a minute counts once. */
function averagePrecision(rows) {
  const keyOf = (row) => [minuteOf(row), row.source, row.relation, row.target, !row.attack].join()
  const distinct = Array.from(Map.groupBy(rows, keyOf).values(), ([row]) => row)
  let [hits, all, area] = [0, 0, 0]
  for (const [, tied] of [...Map.groupBy(distinct, ({ score }) => score)].sort(([a], [b]) => b - a)) {
    const gained = tied.length - normal(tied).length
    area += (gained * (hits += gained)) / (all += tied.length)
  }
  return area / hits
}

async function judge(baseline, later, { slice = true, pack = undefined }) {
  const detector = new Detector(baseline, { keepScores: true, pack })
  detector.beginFile('later')
  later.forEach((event, i) => detector.event({ ...event, record: i + 1 }))
  const model = slice && (await trainSlice(baseline, SLICE_DEFAULTS))
  const detection = detector.finish(model ? await scoreLinks(model, baseline, detector.questions()) : undefined)
  const rows = later.map((event, i) => ({ ...event, ...detection.outcomeOf(0, i + 1) }))
  const byFinding = Map.groupBy(
    rows.filter(({ finding }) => finding),
    ({ finding }) => finding
  )
  const right = [...byFinding.values()].filter((rows) => normal(rows).length <= 0.75 * rows.length)
  const attacksIn = (rows) => new Set(rows.map(({ attack }) => attack).filter(Boolean)).size
  const queued = detection.findings.filter(({ queued, kind }) => queued && kind !== 'gap').length
  return {
    attacks: attacksIn(rows),
    caught: attacksIn(right.flat()),
    wrong: queued - right.length,
    precision: averagePrecision(rows)
  }
}

const by =
  (method) =>
  ({ source, young }) =>
    transfer({ sources: [{ name: 'source', network: source }], target: young, method }).network
const approved = (network) => ({ ...network, links: { ...network.links, held: network.links.held.map(() => 0) } })
const ROWS = {
  'no transfer': [by('nt')],
  'direct copy': [by('dt')],
  'RW-DCM': [by('rw-dcm')],
  'EEM-CMF': [by('eem-cmf')],
  TINET: [by('tinet')],
  default: [by('calibrated')],
  'default, held links approved': [(sites) => approved(by('calibrated')(sites))],
  'mature network': [({ mature }) => mature],
  'default, SLiCE off': [by('calibrated'), { slice: false }],
  'default, knowledge pack off': [by('calibrated'), { pack: NO_PACK }],
  'default, both off': [by('calibrated'), { pack: NO_PACK, slice: false }]
}

async function table(title, cases) {
  const rows = {}
  for (const [name, [baselineOf, options = {}]] of Object.entries(ROWS)) {
    const results = []
    for (const each of cases) results.push(await judge(baselineOf(each), each.later, options))
    const [attacks, caught, wrong, precision] = Object.keys(results[0]).map((key) =>
      sum(results.map((result) => result[key]))
    )
    const figures = {
      precision: caught / (caught + wrong),
      recall: caught / attacks,
      'record AP': precision / cases.length
    }
    rows[name] = {
      ...Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, value.toFixed(2)])),
      caught,
      false: wrong
    }
  }
  console.log(title)
  console.table(rows)
}

await useBackend('wasm')
await table(
  'Real hosts',
  [
    ['workstation5', 'workstation6'],
    ['workstation6', 'workstation5'],
    ['mkt01', 'prd01']
  ].map(realCase)
)
await table(
  'Other real hosts',
  [
    ['prd01', 'mkt01'],
    ['mkt01', 'workstation6'],
    ['domain-controller', 'workstation5']
  ].map(realCase)
)
await table('Simulated plant', [1, 2, 3].map(simulatedCase))
