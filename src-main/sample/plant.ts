// The simulated plant: a vendor's month, a new site's first days, and the day after them.
import type { PlantEvent } from '#shared/events.ts'
import type { Site } from '#shared/workspace.ts'
import { DEFAULT_SEED } from '../compute/random.ts'
import { csvChunks, isoTime } from '../exchange/csv.ts'
import { END_COLUMNS, endCells } from '../exchange/link-table.ts'
import { DAY } from '../network/buckets.ts'
import { ATTACKS, JUNK, NEXT_DAY, VENDOR_DAYS, YOUNG_DAYS } from './episodes.ts'
import { PROCESS_STEP, SENSORS, simulateProcess } from './process.ts'
import { ROUTINES } from './routines.ts'
import { simulate } from './simulator.ts'
import { hostsOf, type Naming, type Role, type SiteId } from './sites.ts'

export interface SimulatedFile {
  name: string
  csv: string
}

export interface SimulatedPlant {
  site: Site
  sourceName: string
  files: Record<'vendor' | 'young' | 'nextDay', SimulatedFile>
  signalFiles: SimulatedPlant['files']
}

interface SiteOptions {
  site: SiteId
  days: number
  seed?: number
  naming?: Naming
}

/** Normal behaviour only. */
export const simulateSite = ({ site, days, seed = DEFAULT_SEED, naming = 'own' }: SiteOptions): PlantEvent[] =>
  simulate({ site, naming, seed, fromDay: 0, untilDay: days, routines: ROUTINES }).map(({ event }) => event)

/** The new site's fourth day, as `simulateSite` gives it, with the attacks among its events. */
export const simulateNextDay = (seed = DEFAULT_SEED): { event: PlantEvent; attack: string | null }[] =>
  simulate({
    site: 'new',
    naming: 'own',
    seed,
    fromDay: NEXT_DAY,
    untilDay: NEXT_DAY + 1,
    routines: [...ROUTINES, ...ATTACKS]
  }).map(({ event, routine }) => ({ event, attack: ATTACKS.includes(routine) ? routine.name : null }))

/** By address. The vendor's commissioning laptop is among them, though it has no normal behaviour. */
export const hostRoles = (site: SiteId, naming: Naming = 'own'): Map<string, Role> =>
  new Map(hostsOf(site, naming).map(({ address, role }) => [address, role]))

function eventTable(name: string, events: PlantEvent[]): SimulatedFile {
  const rows = events.map((event) => [isoTime(event.time), ...endCells(event)])
  return { name, csv: [...csvChunks(['time', ...END_COLUMNS], rows)].join('') }
}

function signalTable(name: string, site: SiteId, rows: number[][]): SimulatedFile {
  const header = ['time', ...Object.values(SENSORS).map((tags) => tags[site])]
  const cells = rows.map(([time, ...readings]) => [isoTime(time), ...readings])
  return { name, csv: [...csvChunks(header, cells)].join('') }
}

export function simulatedSignals(seed = DEFAULT_SEED): SimulatedPlant['files'] {
  const rows = simulateProcess('new', NEXT_DAY + 1, seed, true)
  const young = (YOUNG_DAYS * DAY) / PROCESS_STEP
  return {
    vendor: signalTable(
      `simulated-vendor-${VENDOR_DAYS}-days-signals.csv`,
      'vendor',
      simulateProcess('vendor', VENDOR_DAYS, seed)
    ),
    young: signalTable(`simulated-new-site-${YOUNG_DAYS}-days-signals.csv`, 'new', rows.slice(0, young)),
    nextDay: signalTable('simulated-new-site-next-day-signals.csv', 'new', rows.slice(young))
  }
}

export function simulatedPlant(seed = DEFAULT_SEED): SimulatedPlant {
  const vendor = simulate({
    site: 'vendor',
    naming: 'own',
    seed,
    fromDay: 0,
    untilDay: VENDOR_DAYS,
    routines: [...ROUTINES, ...JUNK]
  })
  return {
    site: { name: 'Simulated water-treatment plant', timeZone: 'UTC', simulated: true },
    sourceName: 'Simulated vendor reference site',
    signalFiles: simulatedSignals(seed),
    files: {
      vendor: eventTable(
        `simulated-vendor-${VENDOR_DAYS}-days.csv`,
        vendor.map(({ event }) => event)
      ),
      young: eventTable(
        `simulated-new-site-${YOUNG_DAYS}-days.csv`,
        simulateSite({ site: 'new', days: YOUNG_DAYS, seed })
      ),
      nextDay: eventTable(
        'simulated-new-site-next-day.csv',
        simulateNextDay(seed).map(({ event }) => event)
      )
    }
  }
}
