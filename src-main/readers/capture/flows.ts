// The table of flows, in bounded memory, and the choice of which end of a new one is the client.
import { ACK, Flow, RST, SYN, type Segment } from './flow.ts'
import type { Outbox } from './outbox.ts'
import { DRAWN_PORT, isCallBack, isTowardService, LEAST_SERVICE_RANK, serviceRank } from './ports.ts'
import { protocolOn } from './protocols/protocols.ts'
import { Service } from './service.ts'

const SLOT_BITS = 16
/** When there are this many, the idle ones are forgotten. One that returns is taken up in mid-stream. */
const MOST_FLOWS = 1 << 15
/** Flows that were made to collide must not slow the table. */
const LONGEST_CHAIN = 16
const MOST_SERVICES = 1 << 15

const NTP_PORT = 123
const isNtpReply = ({ bytes, from, until }: Segment): boolean => from < until && (bytes[from] & 7) === 4

/** The same in both directions. */
const slotOf = ({ source, target, sourcePort, targetPort }: Segment): number =>
  Math.imul(
    (Math.imul(source.hash ^ sourcePort, sourcePort | 0x10001) +
      Math.imul(target.hash ^ targetPort, targetPort | 0x10001)) |
      0,
    0x9e3779b1
  ) >>>
  (32 - SLOT_BITS)

const isFromClient = (flow: Flow, { source, target, sourcePort, targetPort }: Segment): boolean =>
  flow.clientPort === sourcePort && flow.serverPort === targetPort && flow.client === source && flow.server === target

const isFromServer = (flow: Flow, { source, target, sourcePort, targetPort }: Segment): boolean =>
  flow.clientPort === targetPort && flow.serverPort === sourcePort && flow.client === target && flow.server === source

export class Flows {
  readonly #outbox: Outbox
  readonly #slots = new Array<Flow | undefined>(1 << SLOT_BITS).fill(undefined)
  readonly #services = new Map<string, Service>()
  /** The sockets that have accepted a connection. */
  readonly #listeners = new Set<string>()
  #size = 0

  constructor(outbox: Outbox) {
    this.#outbox = outbox
  }

  take(segment: Segment): void {
    const { flags, transport } = segment
    let flow = this.#find(segment)
    if (!flow || ((flags & (SYN | ACK)) === SYN && !flow.isOpenedBy(segment.sequence))) flow = this.#open(segment)
    flow.isLive = true
    const fromClient = isFromClient(flow, segment)
    if (transport === 'udp') return flow.datagram(segment, fromClient, this.#outbox)
    if ((flags & (SYN | ACK)) === (SYN | ACK) && !fromClient && !flow.service.usual) {
      if (this.#listeners.size === MOST_SERVICES) this.#listeners.clear()
      this.#listeners.add(`${segment.source.name} ${segment.sourcePort}`)
    }
    flow.tcp(segment, fromClient, this.#outbox)
  }

  /** Takes the packet that an ICMP error quotes. False if its flow is unknown. */
  bounce(quoted: Segment): boolean {
    const flow = this.#find(quoted)
    flow?.bounce(isFromClient(flow, quoted), this.#outbox)
    return flow !== undefined
  }

  #find(segment: Segment): Flow | undefined {
    let flow = this.#slots[slotOf(segment)]
    for (let steps = 0; flow && steps < LONGEST_CHAIN; flow = flow.next, steps++)
      if (flow.transport === segment.transport && (isFromClient(flow, segment) || isFromServer(flow, segment)))
        return flow
    return undefined
  }

  #open(segment: Segment): Flow {
    if (this.#size >= MOST_FLOWS) this.#sweep()
    const { transport, flags, source, target, sourcePort, targetPort } = segment
    const isHandshake = (flags & SYN) !== 0
    const fromClient = isHandshake ? !(flags & (ACK | RST)) : this.#seemsFromClient(segment)
    const [client, server] = fromClient ? [source.name, target.name] : [target.name, source.name]
    const [clientPort, serverPort] = fromClient ? [sourcePort, targetPort] : [targetPort, sourcePort]
    const isDrawn = isHandshake
      ? isCallBack(clientPort, serverPort)
      : serviceRank(transport, serverPort) < LEAST_SERVICE_RANK && !this.#listeners.has(`${server} ${serverPort}`)
    const port = isDrawn ? DRAWN_PORT : String(serverPort)

    const key = `${transport} ${client} ${server} ${port}`
    let service = this.#services.get(key)
    if (!service) {
      if (this.#services.size === MOST_SERVICES) this.#services.clear()
      service = new Service(client, server, port, isDrawn ? undefined : protocolOn(transport, serverPort))
      this.#services.set(key, service)
    }
    const flow = new Flow(segment, fromClient, service)
    const slot = slotOf(segment)
    // An older connection on the same ports stays behind it, unreachable, until the next sweep.
    flow.next = this.#slots[slot]
    this.#size++
    return (this.#slots[slot] = flow)
  }

  #seemsFromClient(segment: Segment): boolean {
    const { transport, source, target, sourcePort, targetPort } = segment
    if (segment.isBroadcast || target.isGroup) return true
    if (transport === 'tcp') {
      if (this.#listeners.has(`${target.name} ${targetPort}`)) return true
      if (this.#listeners.has(`${source.name} ${sourcePort}`)) return false
    }
    if (sourcePort !== targetPort) return isTowardService(transport, sourcePort, targetPort)
    return !(sourcePort === NTP_PORT && isNtpReply(segment))
  }

  /** Keeps half the table at most: flows that had a packet since the last sweep. */
  #sweep(): void {
    const slots = this.#slots
    this.#size = 0
    for (let slot = 0; slot < slots.length; slot++) {
      let flow = slots[slot]
      let kept: Flow | undefined
      slots[slot] = undefined
      while (flow) {
        const { next } = flow
        flow.next = undefined
        if (flow.isLive && !flow.isOver() && this.#size < MOST_FLOWS / 2) {
          flow.isLive = false
          this.#size++
          if (kept) kept.next = flow
          else slots[slot] = flow
          kept = flow
        }
        flow = next
      }
    }
  }
}
