// Follows devices by their MAC addresses: a new lease is not a new device, and a new device on an old address is.
import type { PlantEvent } from '#shared/events.ts'
import { joinSocket, splitSocket } from './addresses.ts'
import { addressOf, EVIDENCE, HAS_MAC, newcomerName } from './aliases.ts'
import { familiesOf } from './families.ts'
import { detached } from './link-numbering.ts'
import { stableName } from './naming.ts'
import { findEntity, findRelation, TRANSFERRED, type Network } from './network.ts'

/** VRRP and CARP, HSRP in its three forms, GLBP, and Windows' load balancing: they pass from one machine to another. */
const VIRTUAL_MAC = /^(?:00:00:5e:00:0[12]|00:00:0c:07:ac|00:00:0c:9f:f|00:05:73:a0:0|00:07:b4|0[23]:bf)/

/** Without a lease on record, a card has moved only if its old address was silent this long. Otherwise it has two. */
const SILENCE_MS = 10 * 60_000

/** A card that answers for so many addresses stands in for other hosts. */
const PROXY_ADDRESSES = 3

/** A flood of made-up addresses must not fill the memory. */
const MOST_REMEMBERED = 200_000

interface Card {
  /** The entity that it is on each address that it has claimed, the first one first. */
  entityOn: Map<string, string>
  entities: Set<string>
  lastHeard: number
  isVirtual: boolean
}

/** Stands between a reader and the learner or detector, and gives each address the name of the device that holds it. */
export class Devices {
  readonly #known?: Network
  readonly #cards = new Map<string, Card>()
  /** The first card on each address that was its holder's own. */
  readonly #firstCards = new Map<string, Card>()
  /** Only the addresses that now stand for an entity of another name. */
  readonly #holders = new Map<string, { entity: string; since: number }>()
  readonly #sockets = new Map<string, ReturnType<typeof splitSocket>>()
  #claims = 0

  constructor(known?: Network) {
    this.#known = known
    if (!known) return
    const { links, entities } = known
    const hasMac = findRelation(known, HAS_MAC)
    const aliases: number[] = []
    links.relation.forEach((relation, link) => {
      if (relation === hasMac && links.origin[link] !== TRANSFERRED) aliases.push(link)
    })
    for (const link of aliases.sort((a, b) => links.last[a] - links.last[b] || a - b)) {
      const entity = entities.name[links.source[link]]
      this.#record(addressOf(entity), entities.name[links.target[link]], entity, links.first[link] || -Infinity)
    }
  }

  /** Gives the same event, or a copy under the devices' names. Events must come in file order. */
  resolve(event: PlantEvent): PlantEvent {
    if (event.relation === HAS_MAC) return this.#claim(event)
    if (this.#holders.size === 0) return event
    const source = this.#nameOf(event.source, event.sourceType, event.time)
    const target = this.#nameOf(event.target, event.targetType, event.time)
    return source === event.source && target === event.target ? event : { ...event, source, target }
  }

  #nameOf(name: string, type: string, time: number): string {
    if (type === 'host') {
      const holder = this.#holders.get(name)
      return holder && time >= holder.since ? holder.entity : name
    }
    if (type !== 'socket') return name
    let socket = this.#sockets.get(name)
    if (socket === undefined) {
      if (this.#sockets.size === MOST_REMEMBERED) this.#sockets.clear()
      const kept = detached(name)
      this.#sockets.set(kept, (socket = splitSocket(kept)))
    }
    if (!socket) return name
    const host = this.#nameOf(socket.host, 'host', time)
    return host === socket.host ? name : joinSocket(host, socket.port)
  }

  #claim(event: PlantEvent): PlantEvent {
    const address = stableName('host', event.source)
    const mac = stableName('mac', event.target)
    // A name that is resolved already, as in an exported table, stays.
    if (address !== addressOf(address)) return event
    const known = this.#cards.get(mac)?.entityOn.get(address)
    if (known === undefined && this.#claims >= MOST_REMEMBERED) return event
    const entity = known ?? this.#identify(address, mac, event)
    this.#record(address, mac, entity, event.time).lastHeard = event.time
    return entity === event.source ? event : { ...event, source: entity }
  }

  /** Who it is that claims an address with this card for the first time. */
  #identify(address: string, mac: string, { time, details }: PlantEvent): string {
    const card = this.#cards.get(mac)
    const owner = this.#firstCards.get(address)
    if (!card) {
      const isTaken = owner && owner.entities.size < PROXY_ADDRESSES
      return isTaken && !VIRTUAL_MAC.test(mac) ? newcomerName(address, mac) : address
    }
    if (card.isVirtual || card.entities.size > 1 || details?.note === EVIDENCE.reply) return address
    const [device] = card.entities
    if (details?.note === EVIDENCE.lease) return device
    // A known card on an address in use is a standby taking over, or a spoofer: the new alias link shows either.
    const isFree = !owner && !(this.#known && findEntity(this.#known, 'host', address) >= 0)
    const isSameSubnet = familiesOf('host', address)[0] === familiesOf('host', device)[0]
    return isFree && isSameSubnet && Math.abs(time - card.lastHeard) >= SILENCE_MS ? device : address
  }

  #record(address: string, mac: string, entity: string, time: number): Card {
    let card = this.#cards.get(mac)
    if (!card) {
      card = { entityOn: new Map(), entities: new Set(), lastHeard: -Infinity, isVirtual: VIRTUAL_MAC.test(mac) }
      this.#cards.set(detached(mac), card)
    }
    if (!card.entityOn.has(address)) {
      const [keptAddress, keptEntity] = [detached(address), detached(entity)]
      this.#claims++
      card.entityOn.set(keptAddress, keptEntity)
      card.entities.add(keptEntity)
      if (!card.isVirtual && !this.#firstCards.has(address)) this.#firstCards.set(keptAddress, card)
    }
    const holder = this.#holders.get(address)
    if (entity === address) this.#holders.delete(address)
    else if (holder?.entity !== entity || time < holder.since)
      this.#holders.set(detached(address), { entity: card.entityOn.get(address)!, since: time })
    return card
  }
}
