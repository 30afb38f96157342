// From a captured frame down to IP, ARP or GOOSE, through any tags and labels. Link types are tcpdump.org's numbers.
import { Hosts } from './hosts.ts'
import { ETHER_TYPE, Internet } from './internet.ts'
import { NamingTraffic } from './naming-traffic.ts'
import { linkTo, type Outbox } from './outbox.ts'
import { big16 } from './protocols/bytes.ts'
import { decodeGoose } from './protocols/protocols.ts'

const LINK = { null: 0, ethernet: 1, ppp: 9, pppHdlc: 50, ciscoHdlc: 104, loop: 108, sll: 113, sll2: 276 }
/** Raw IP has had several numbers. */
const RAW_IP = [12, 14, 101, 228, 229]
/** Ethernet behind a tap's own header, by that header's length: netANALYZER, with and without the preamble. */
const TAP_HEADERS = new Map([
  [240, 4],
  [241, 12]
])
const LINK_TYPES = new Set([...Object.values(LINK), ...RAW_IP, ...TAP_HEADERS.keys()])

export const isReadable = (linkType: number): boolean => linkType === LINK.ethernet || LINK_TYPES.has(linkType)

const [ARP, MPLS, MPLS_MULTICAST, PPPOE, GOOSE, GSE, BACKBONE] = [
  0x0806, 0x8847, 0x8848, 0x8864, 0x88b8, 0x88b9, 0x88e7
]
/** Up to here the field is a length, and an LLC header follows. */
const LONGEST_802_3 = 1500
/** Tags by their length, which ends in the next type: VLAN, three kinds of Q-in-Q, VN-Tag, E-Tag, HSR, R-Tag. */
const TAGS = new Map([
  [0x8100, 4],
  [0x88a8, 4],
  [0x9100, 4],
  [0x9200, 4],
  [0x8926, 6],
  [0x893f, 8],
  [0x892f, 6],
  [0xf1c1, 6]
])
const PPP_IP = [0x21, 0x57]
const MOST_LAYERS = 16
const NOWHERE = -1

export class LinkLayer {
  readonly #hosts = new Hosts()
  readonly #outbox: Outbox
  readonly #naming: NamingTraffic
  readonly #internet: Internet
  #layers = 0

  constructor(outbox: Outbox) {
    this.#outbox = outbox
    this.#naming = new NamingTraffic(this.#hosts, outbox)
    this.#internet = new Internet(this.#hosts, outbox, this.#naming, (type, bytes, at, end) =>
      this.#content(type, bytes, at, end)
    )
  }

  /** False if the frame names no two ends, and so gave no event. */
  take(bytes: Buffer, at: number, end: number, linkType: number): boolean {
    this.#layers = 0
    if (linkType === LINK.ethernet) return this.#ethernet(bytes, at, end)
    const internet = this.#internet
    internet.isBroadcast = false
    switch (linkType) {
      case LINK.null:
      case LINK.loop:
        return internet.take(bytes, at + 4, end)
      case LINK.sll:
        return this.#cooked(big16(bytes, at + 14), bytes[at + 1], bytes, at + 16, end)
      case LINK.sll2:
        return this.#cooked(big16(bytes, at), bytes[at + 10], bytes, at + 20, end)
      case LINK.ciscoHdlc:
        return this.#content(big16(bytes, at + 2), bytes, at + 4, end)
      case LINK.ppp:
      case LINK.pppHdlc:
        return this.#ppp(bytes, bytes[at] === 0xff ? at + 2 : at, end)
      default: {
        const header = TAP_HEADERS.get(linkType)
        return header ? this.#ethernet(bytes, at + header, end) : internet.take(bytes, at, end)
      }
    }
  }

  /** Linux's own header keeps no destination, only whether it was a broadcast (1) or a multicast (2). */
  #cooked(type: number, packetType: number, bytes: Buffer, at: number, end: number): boolean {
    this.#internet.isBroadcast = packetType === 1 || packetType === 2
    return this.#content(type, bytes, at, end)
  }

  #ppp(bytes: Buffer, at: number, end: number): boolean {
    return PPP_IP.includes(big16(bytes, at)) && this.#internet.take(bytes, at + 2, end)
  }

  #ethernet(bytes: Buffer, at: number, end: number): boolean {
    if (end - at < 14) return false
    // Only a full broadcast: a load-balanced server is reached by a multicast address.
    this.#internet.isBroadcast = bytes[at] === 0xff && bytes[at + 1] === 0xff
    const type = big16(bytes, at + 12)
    if (this.#content(type, bytes, at + 14, end, at)) return true
    // A broken IP packet says nothing about its two stations.
    if (type === ETHER_TYPE.ipv4 || type === ETHER_TYPE.ipv6) return false
    this.#betweenStations(bytes, at, 'talks')
    return true
  }

  /** `frame` is where the Ethernet header starts, if there is one. */
  #content(type: number, bytes: Buffer, at: number, end: number, frame = NOWHERE): boolean {
    if (at >= end || ++this.#layers > MOST_LAYERS) return false
    switch (type) {
      case ETHER_TYPE.ipv4:
      case ETHER_TYPE.ipv6:
        return this.#internet.take(bytes, at, end)
      case ARP:
        return this.#naming.arp(bytes, at, end)
      case ETHER_TYPE.ethernet:
        return this.#ethernet(bytes, at, end)
      case BACKBONE:
        return this.#ethernet(bytes, at + 4, end)
      case PPPOE:
        return this.#ppp(bytes, at + 6, end)
      case MPLS:
      case MPLS_MULTICAST:
        return this.#mpls(bytes, at, end)
      case GOOSE:
      case GSE: {
        const operation = frame === NOWHERE ? undefined : decodeGoose(bytes, at, end).at(0)
        if (operation) this.#betweenStations(bytes, frame, operation.relation, operation.note)
        return operation !== undefined
      }
    }
    const isSnap = type <= LONGEST_802_3 && big16(bytes, at) === 0xaaaa && !(bytes[at + 3] | big16(bytes, at + 4))
    const length = isSnap ? 8 : TAGS.get(type)
    return length !== undefined && this.#content(big16(bytes, at + length - 2), bytes, at + length, end, frame)
  }

  #mpls(bytes: Buffer, at: number, end: number): boolean {
    while (at + 4 < end && !(bytes[at + 2] & 1)) at += 4
    at += 4
    // Nothing names the content: it is IP by its first digit, or else Ethernet, perhaps behind a control word.
    return this.#internet.take(bytes, at, end) || this.#ethernet(bytes, big16(bytes, at) === 0 ? at + 4 : at, end)
  }

  #betweenStations(bytes: Buffer, frame: number, relation: string, note?: string): void {
    const [source, target] = [this.#hosts.mac(bytes, frame + 6), this.#hosts.mac(bytes, frame)]
    this.#outbox.add(linkTo(source.name, relation, target.name, 'host', note))
  }
}
