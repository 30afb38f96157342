// What the tables of event ids are written in.
import type { Details, LinkEnds } from '#shared/events.ts'
import { addressScope, joinSocket, stableAddress } from '../../network/addresses.ts'
import { serviceRank } from '../capture/ports.ts'
import type { Fields } from './record.ts'

export type Entity = [type: string, name: string]

/** `host` is the computer that wrote the record. */
export interface Rule {
  /** A link with an empty name is left out. */
  links(field: Fields, host: Entity): LinkEnds[]
  details?(field: Fields): Details
}

export type Rules = Partial<Record<number, Rule>>

export const link = (source: Entity, relation: string, target: Entity): LinkEnds => ({
  source: source[1],
  sourceType: source[0],
  relation,
  target: target[1],
  targetType: target[0]
})

export const sameRule = (rule: Rule, ...ids: number[]): Rules => Object.fromEntries(ids.map((id) => [id, rule]))

/** For records that are understood and tell of no link, such as a logoff. */
export const NO_LINK: Rule = { links: () => [] }

export const joined = (...parts: string[]): string => parts.filter(Boolean).join(', ')

/** The first label alone, which is all that logon records and CSV exports know of a computer. */
export function hostNamed(name: string): Entity {
  const bare = stableAddress(name.replace(/^\\+/, ''))
  return ['host', /^[\d.]+$|:/.test(bare) ? bare : bare.split('.', 1)[0]]
}

/** Security names these sessions after the computer, and Sysmon in the system's language. */
const SERVICE_SESSIONS = new Map([
  [0x3e7, 'NT AUTHORITY\\SYSTEM'],
  [0x3e5, 'NT AUTHORITY\\LOCAL SERVICE'],
  [0x3e4, 'NT AUTHORITY\\NETWORK SERVICE']
])

/** The same accounts in German, French, Portuguese, Spanish and Italian, for records without a logon id. */
const AUTHORITY =
  /^(?:NT.AUT(?:HORITY|ORITÄT)|AUTORI(?:TE|DADE) NT)\\(?:(S[YI]ST[EÈ]M[AE]?$)|.*(LO[CK]AL)|.*(?:NET|RÉSEAU|RED|RETE))/i

function sessionOf(name: string, logonId: string): number {
  const parts = logonId ? null : AUTHORITY.exec(name)
  return parts ? (parts[1] ? 0x3e7 : parts[2] ? 0x3e5 : 0x3e4) : Number(logonId)
}

/** `DOMAIN\name`, with the domain's short name. */
export function userNamed(name: string, domain = '', logonId = ''): Entity {
  const service = SERVICE_SESSIONS.get(sessionOf(name, logonId))
  if (service) return ['user', service]
  if (name === '' || name.includes('\\')) return ['user', name]
  const [account, realm = domain] = name.split('@', 2)
  return ['user', realm ? `${realm.split('.', 1)[0]}\\${account}` : account.toLowerCase()]
}

export const socketAt = (address: string, port: string): Entity => [
  'socket',
  address && port && joinSocket(address, port)
]

export type End = [address: string, port: string]

const isGroupAddress = (address: string): boolean =>
  address.endsWith('.255') || (/^(?:2[23]\d\.|ff)/i.test(address) && addressScope(address) === 'common')

const rankOf = ([, port]: End): number => Math.max(serviceRank('tcp', Number(port)), serviceRank('udp', Number(port)))

/** For an incoming connection, older versions of Windows and Sysmon call the local end the source, and newer ones the remote. */
export function endsOfIncoming(source: End, destination: End): { server: End; client: End } {
  const isTurned =
    !isGroupAddress(destination[0]) &&
    (isGroupAddress(source[0]) ||
      (rankOf(source) - rankOf(destination) || Number(destination[1]) - Number(source[1])) > 0)
  return isTurned ? { server: source, client: destination } : { server: destination, client: source }
}
