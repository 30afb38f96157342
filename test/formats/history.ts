// The made-up site with a past: events and signals, a baseline, findings and decisions.
import type { App } from '../../src-main/app/app.ts'
import { seededRandom } from '../../src-main/compute/random.ts'
import { eventTable, foundSite, hourAt, LEARNED, writeIn } from '../durability/site.ts'

export const ALL = { offset: 0, limit: 500 }

export const strayEvent = (hour: number, source: string, relation: string, target: string): string =>
  `${new Date(hourAt(hour)).toISOString()},${source},host,${relation},${target},host`

/** The pressure follows the flow, but for three hours of the third day. */
export function signalTable(from: number, until: number): string {
  const random = seededRandom(from)
  const rows = ['time,flow,pressure,power']
  for (let tick = 12 * from; tick < 12 * until; tick++) {
    const hour = tick / 12
    const flow = 50 + 10 * Math.sin(hour) + 4 * Math.sin(2.7 * hour) + random()
    const pressure = 2 * flow + random() + (hour >= 60 && hour < 63 ? 25 : 0)
    const values = [flow, pressure, 3 * flow + random()].map((value) => value.toFixed(2))
    rows.push([new Date(hourAt(from) + (tick - 12 * from) * 300_000).toISOString(), ...values].join())
  }
  return [...rows, ''].join('\n')
}

export async function siteWithPast(workspace: string, files: string): Promise<App> {
  const app = await foundSite(workspace, files)
  const add = (name: string, text: string): Promise<unknown> =>
    app.call('imports.add', { path: writeIn(files, name, text) })
  await app.call('settings.setBudget', { budget: 20 })
  await add('sensors.csv', signalTable(0, 48))
  const { id } = await app.call('transfer.run', { sources: [1], period: LEARNED })
  await app.call('proposal.approve', { id })
  const strays = [
    strayEvent(50.1, 'laptop', 'writes', 'plc-0'),
    strayEvent(57.1, 'historian', 'reads', 'plc-2'),
    strayEvent(68.1, 'printer', 'scans', 'mail')
  ]
  await add('third-day.csv', eventTable(48, 72, 4, ...strays))
  await add('third-day-sensors.csv', signalTable(48, 72))
  await app.call('findings.check', {})
  const { items } = await app.call('findings.list', { ...ALL, show: 'all' })
  for (const [entity, verdict] of [
    ['laptop', 'dismiss'],
    ['historian', 'accept']
  ]) {
    const { id } = items.find(({ entities }) => entities.includes(entity))!
    await app.call('findings.decide', { id, verdict, reason: 'Planned work' })
  }
  return app
}
