// The entities whose names a site chooses for itself: its hosts, people and inner domains. Only these need matching;
// a program or a public server has one name everywhere. A socket, or a file on a share, goes by its host.
import type { Entity } from '#shared/network.ts'
import { addressScope, joinSocket, splitSocket } from '../../network/addresses.ts'
import { Texts } from '../../network/builder.ts'
import { entityCount, typeOf, type Network } from '../../network/network.ts'

const BUILT_IN_ACCOUNT = /^(?:nt authority|nt service|builtin|window manager|font driver host)\\/
const INNER_DOMAIN = /^[^.]+$|\.(?:local|localdomain|lan|corp|home|internal|intranet|arpa)$/
const SHARE_SERVER = /(?<=^\\\\)[^\\.?][^\\]*(?=\\)/

export interface Identities {
  list: Entity[]
  /** For each entity, its place in `list`, or -1 if its name holds everywhere. */
  ofEntity: Int32Array
}

export const keyOf = ({ type, name }: Entity): string => `${type}\t${name}`

/** What an entity's name would have to be matched as. Any type may be named by an address. */
export function bearerOf(type: string, name: string): Entity {
  const host = type === 'socket' ? (splitSocket(name)?.host ?? name) : SHARE_SERVER.exec(name)?.[0]
  if (host) return { type: 'host', name: host }
  return { type: type !== 'host' && /^[\da-f]*[.:]/.test(name) && addressScope(name) ? 'host' : type, name }
}

/** The entity's name at a site where its bearer is called `bearer`. */
export function renamed(type: string, name: string, bearer: string): string {
  const socket = type === 'socket' && splitSocket(name)
  if (socket) return joinSocket(bearer, socket.port)
  return SHARE_SERVER.test(name) ? name.replace(SHARE_SERVER, () => bearer) : bearer
}

/** Tests for the site's own domain, which its accounts give away: `op@plant.example`, or `plant\op` for dc.plant.example. */
function domainTest(entities: Entity[]): (name: string) => boolean {
  const accounts = entities.filter(({ type, name }) => type === 'user' && !BUILT_IN_ACCOUNT.test(name))
  const realms = new Set(accounts.flatMap(({ name }) => /^[^\\]+(?=\\)|(?<=@).+$/.exec(name) ?? []))
  return (name) =>
    INNER_DOMAIN.test(name) ||
    name.split('.').some((label, i, labels) => realms.has(label) || realms.has(labels.slice(i).join('.')))
}

function isSitesOwn({ type, name }: Entity, acts: boolean, isInner: (name: string) => boolean): boolean {
  if (type === 'user') return !BUILT_IN_ACCOUNT.test(name)
  if ((type !== 'host' && type !== 'domain') || name === 'localhost') return false
  const scope = addressScope(name)
  // A plant may number its hosts from public ranges: those are the ones seen acting.
  return scope === 'own' || (scope !== 'common' && (acts || (!scope && isInner(name))))
}

/** `also` holds the keys of entities that a person has matched, which count whatever their names. */
export function identitiesOf(network: Network, also: Set<string> = new Set()): Identities {
  const acts = new Uint8Array(entityCount(network))
  for (const entity of network.links.source) acts[entity] = 1
  const bearers = network.entities.name.map((name, entity) => bearerOf(typeOf(network, entity), name))
  const isInner = domainTest(bearers)
  const own = new Set(also)
  bearers.forEach((bearer, entity) => isSitesOwn(bearer, acts[entity] === 1, isInner) && own.add(keyOf(bearer)))

  const keys = new Texts()
  const list: Entity[] = []
  const ofEntity = new Int32Array(bearers.length).fill(-1)
  if (own.size) {
    bearers.forEach((bearer, entity) => {
      if (own.has(keyOf(bearer))) list[(ofEntity[entity] = keys.add(keyOf(bearer)))] = bearer
    })
  }
  return { list, ofEntity }
}
