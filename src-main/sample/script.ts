// The words in which the plant's routines are written.
// A name may hold {guid}, {number}, {temp}, {date}, {user}, {version} or {domain}, filled in when it is played.
import type { Role, SiteId, Team } from './sites.ts'

export const PORTS = {
  modbus_read: 502,
  modbus_write: 502,
  s7_read: 102,
  s7_write: 102,
  s7_upload: 102,
  s7_download: 102,
  enip_read: 44818,
  enip_write: 44818,
  dnp3_read: 20000,
  dnp3_control: 20000,
  dnp3_time: 20000,
  opcua_read: 4840,
  opcua_write: 4840,
  sql: 1433,
  rdp: 3389,
  ssh: 22,
  smb: 445,
  winrm: 5985,
  dns: 53,
  ntp: 123,
  kerberos: 88,
  ldap: 389,
  snmp: 161,
  ipp: 631,
  http: 80,
  https: 443
}
export type Service = keyof typeof PORTS

/** Every host of some roles, those in the acting host's area, one of them by chance, or a fixed address outside. */
export type Peers = { roles: Role[]; pick: 'all' | 'area' | 'any' | 'first' } | { address: string }

export const all = (...roles: Role[]): Peers => ({ roles, pick: 'all' })
export const nearby = (...roles: Role[]): Peers => ({ roles, pick: 'area' })
export const any = (...roles: Role[]): Peers => ({ roles, pick: 'any' })
export const first = (role: Role): Peers => ({ roles: [role], pick: 'first' })
export const outside = (address: string): Peers => ({ address })

export type Step =
  | { kind: 'logon' }
  | { kind: 'run'; process: string }
  | { kind: 'act'; process: string; relation: string; targetType: string; targets: string[] }
  | { kind: 'talk'; process: string | null; service: Service; peers: Peers }

const act =
  (relation: string, targetType: string) =>
  (process: string, ...targets: string[]): Step => ({ kind: 'act', process, relation, targetType, targets })

export const logon: Step = { kind: 'logon' }
export const run = (process: string): Step => ({ kind: 'run', process })
export const load = act('load', 'dll')
export const create = act('create', 'file')
export const lookUp = act('connect', 'domain')
export const start = (parent: string, child: string): Step[] => [act('spawn', 'process')(parent, child), run(child)]

/** Seen on the wire, from a device that keeps no log of its own. */
export const send = (service: Service, peers: Peers): Step => ({ kind: 'talk', process: null, service, peers })
/** Seen on the wire and in the host's log. */
export const talk = (process: string, service: Service, peers: Peers): Step => ({
  kind: 'talk',
  process,
  service,
  peers
})

export const [MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY] = [0, 1, 2, 3, 4, 5, 6]

export type Days =
  | { kind: 'every' }
  /** With `inTurn`, each host of a role takes the next day. */
  | { kind: 'weekly'; weekday: number; inTurn: boolean }
  | { kind: 'chance'; chance: number }
  | { kind: 'once'; day: number }

export interface Schedule {
  days: Days
  /** Hours from midnight. */
  hours: number[]
}

export const hoursFrom = (from: number, until: number, step: number): number[] =>
  Array.from({ length: Math.ceil((until - from) / step) }, (_, i) => from + i * step)

export const daily = (...hours: number[]): Schedule => ({ days: { kind: 'every' }, hours })
export const everyHours = (step: number): Schedule => daily(...hoursFrom(0, 24, step))
export const weekly = (weekday: number, hour: number): Schedule => ({
  days: { kind: 'weekly', weekday, inTurn: false },
  hours: [hour]
})
export const weeklyInTurn = (weekday: number, hour: number): Schedule => ({
  days: { kind: 'weekly', weekday, inTurn: true },
  hours: [hour]
})
export const aboutEvery = (days: number, hour: number): Schedule => ({
  days: { kind: 'chance', chance: 1 / days },
  hours: [hour]
})
export const once = (day: number, ...hours: number[]): Schedule => ({ days: { kind: 'once', day }, hours })

export interface Routine {
  name: string
  /** Each host of these roles plays it. */
  on: Role[]
  /** Only the host of this index does. */
  host?: number
  only?: SiteId
  when: Schedule
  /** Whose accounts it runs under. */
  by?: Team
  steps: (Step | Step[])[]
}
