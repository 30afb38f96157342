// The two simulated water-treatment plants: what equipment each has, and under which addresses.
import { seededRandom, shuffle } from '../compute/random.ts'

export type SiteId = 'vendor' | 'new'
/** `vendor` gives the new site the vendor's addresses, to measure what differing names cost. */
export type Naming = 'own' | 'vendor'
export type Team = 'operators' | 'engineers' | 'administrators'

type Zone = 'field' | 'control room' | 'services'

/** How many hosts of each role a site has: ten at most. */
export const ROLES = {
  'plc-s7': { zone: 'field', vendor: 5, new: 3 },
  'plc-modbus': { zone: 'field', vendor: 4, new: 6 },
  'plc-enip': { zone: 'field', vendor: 3, new: 2 },
  rtu: { zone: 'field', vendor: 4, new: 6 },
  drive: { zone: 'field', vendor: 4, new: 3 },
  analyser: { zone: 'field', vendor: 2, new: 2 },
  'ozone-generator': { zone: 'field', vendor: 1, new: 0 },
  'uv-reactor': { zone: 'field', vendor: 0, new: 2 },
  'maintenance-laptop': { zone: 'field', vendor: 1, new: 1 },
  'commissioning-laptop': { zone: 'field', vendor: 1, new: 0 },
  hmi: { zone: 'control room', vendor: 4, new: 5 },
  scada: { zone: 'control room', vendor: 2, new: 2 },
  historian: { zone: 'control room', vendor: 1, new: 1 },
  engineering: { zone: 'control room', vendor: 2, new: 1 },
  laboratory: { zone: 'control room', vendor: 1, new: 0 },
  printer: { zone: 'control room', vendor: 1, new: 1 },
  'domain-controller': { zone: 'services', vendor: 1, new: 1 },
  backup: { zone: 'services', vendor: 1, new: 1 },
  patch: { zone: 'services', vendor: 1, new: 1 },
  time: { zone: 'services', vendor: 1, new: 1 },
  jump: { zone: 'services', vendor: 1, new: 1 },
  switch: { zone: 'services', vendor: 2, new: 2 },
  ups: { zone: 'services', vendor: 1, new: 1 }
} satisfies Record<string, { zone: Zone } & Record<SiteId, number>>

export type Role = keyof typeof ROLES
export const ROLE_NAMES = Object.keys(ROLES) as Role[]

interface SiteFacts {
  /** Midnight before a Monday. */
  start: number
  /** The sites do their weekly work on different days. */
  weekShift: number
  domain: string
  /** Of the control software, which is part of its folders' names. */
  version: string
  subnets: Record<Zone, string>
  accounts: Record<Team, string[]>
}

export const SITES: Record<SiteId, SiteFacts> = {
  vendor: {
    start: Date.UTC(2026, 0, 5),
    weekShift: 5,
    domain: 'reference.example',
    version: '7.4.2.118',
    subnets: { field: '10.0.1', 'control room': '10.0.2', services: '10.0.3' },
    accounts: {
      operators: ['op.red', 'op.green', 'op.blue', 'op.relief'],
      engineers: ['eng.process', 'eng.controls'],
      administrators: ['adm.plant']
    }
  },
  new: {
    start: Date.UTC(2026, 2, 2),
    weekShift: 0,
    domain: 'newsite.example',
    version: '7.5.0.31',
    subnets: { field: '192.168.40', 'control room': '192.168.4', services: '192.168.17' },
    accounts: { operators: ['Shift-A', 'Shift-B', 'Shift-C'], engineers: ['Automation'], administrators: ['OT-Admin'] }
  }
}

/** Intake, filtration and distribution. The hosts of a role are dealt out among them in turn. */
const AREAS = 3
const BLOCK = 10
/** Addresses belong to the site, so they do not follow a run's seed. */
const ADDRESS_SEED = 4

export interface Host {
  role: Role
  /** From 0, among the hosts of its role. */
  index: number
  area: number
  address: string
}

/** The vendor numbers its hosts in a block for each role. The new site's numbers follow no order. */
export function hostsOf(site: SiteId, naming: Naming): Host[] {
  const unordered = shuffle(
    Array.from({ length: 240 }, (_, i) => i + BLOCK),
    seededRandom(ADDRESS_SEED)
  )
  const blocks: Record<Zone, number> = { field: 0, 'control room': 0, services: 0 }
  return ROLE_NAMES.flatMap((role) => {
    const { zone, [site]: length } = ROLES[role]
    const block = (blocks[zone] += BLOCK)
    return Array.from({ length }, (_, index) => ({
      role,
      index,
      area: index % AREAS,
      address:
        site === 'vendor' || naming === 'vendor'
          ? `${SITES.vendor.subnets[zone]}.${block + index}`
          : `${SITES.new.subnets[zone]}.${unordered.pop()}`
    }))
  })
}
