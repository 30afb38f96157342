// IPv4 and IPv6, what they carry, and the tunnels by which a switch mirrors its traffic.
import { Segment } from './flow.ts'
import { Flows } from './flows.ts'
import { Datagram, Fragments } from './fragments.ts'
import { int32, type Host, type Hosts } from './hosts.ts'
import type { NamingTraffic } from './naming-traffic.ts'
import { linkTo, type Link, type Outbox } from './outbox.ts'
import { big16 } from './protocols/bytes.ts'

export const ETHER_TYPE = { ipv4: 0x0800, ipv6: 0x86dd, ethernet: 0x6558 }

const [ICMP, IPV4, TCP, UDP, IPV6, FRAGMENT, GRE, AUTHENTICATION, ICMPV6] = [1, 4, 6, 17, 41, 44, 47, 51, 58]
/** Hop-by-hop, routing and destination options. */
const isExtension = (header: number): boolean => header === 0 || header === 43 || header === 60

const ERSPAN = { second: 0x88be, third: 0x22eb }
const VXLAN_PORT = 4789

const ICMP_TYPES = {
  [ICMP]: { replies: [0, 14, 16, 18], unreachable: 3 },
  [ICMPV6]: { replies: [129, 136], unreachable: 1 }
}
/** Of the unreachable codes, this one only asks for smaller packets. */
const FRAGMENTATION_NEEDED = 4

/** Reads a tunnel's content. False if that is no packet. */
export type Unwrap = (etherType: number, bytes: Buffer, at: number, end: number) => boolean

export class Internet {
  /** Whether the frame went to every station, which an address in a subnet does not show. */
  isBroadcast = false
  readonly #segment = new Segment()
  readonly #fragments = new Fragments()
  readonly #flows: Flows
  readonly #hosts: Hosts
  readonly #outbox: Outbox
  readonly #naming: NamingTraffic
  readonly #unwrap: Unwrap

  constructor(hosts: Hosts, outbox: Outbox, naming: NamingTraffic, unwrap: Unwrap) {
    this.#flows = new Flows(outbox)
    this.#hosts = hosts
    this.#outbox = outbox
    this.#naming = naming
    this.#unwrap = unwrap
  }

  /** False if there is no whole IP header. */
  take(bytes: Buffer, at: number, end: number): boolean {
    const version = bytes[at] >> 4
    return version === 4 ? this.#ipv4(bytes, at, end) : version === 6 && this.#ipv6(bytes, at, end)
  }

  #ipv4(bytes: Buffer, at: number, end: number): boolean {
    const payload = at + (bytes[at] & 15) * 4
    if (end - at < 20 || payload < at + 20) return false
    // A packet that the network card has yet to cut up has a length of 0.
    const sentEnd = at + (big16(bytes, at + 2) || end - at)
    if (sentEnd < payload) return false
    const source = this.#hosts.ipv4(bytes, at + 12)
    const target = this.#hosts.ipv4(bytes, at + 16)
    const protocol = bytes[at + 9]
    const fragment = big16(bytes, at + 6) & 0x3fff
    const datagram = fragment ? this.#datagram(source, target, protocol, big16(bytes, at + 4)) : undefined
    if (datagram && fragment & 0x1fff) this.#outbox.add(datagram)
    else this.#carried(source, target, protocol, bytes, payload, Math.min(end, sentEnd), sentEnd, datagram)
    return true
  }

  #ipv6(bytes: Buffer, at: number, captured: number): boolean {
    if (captured - at < 40) return false
    const source = this.#hosts.ipv6(bytes, at + 8)
    const target = this.#hosts.ipv6(bytes, at + 24)
    let protocol = bytes[at + 6]
    let payload = at + 40
    const sentEnd = payload + (big16(bytes, at + 4) || captured - payload)
    const end = Math.min(captured, sentEnd)
    let datagram: Datagram | undefined
    while (payload + 8 <= end && (protocol === FRAGMENT || isExtension(protocol))) {
      if (protocol === FRAGMENT) {
        datagram = this.#datagram(source, target, bytes[payload], int32(bytes, payload + 4))
        if (big16(bytes, payload + 2) >> 3) {
          this.#outbox.add(datagram)
          return true
        }
      }
      const length = protocol === FRAGMENT ? 8 : (bytes[payload + 1] + 1) * 8
      protocol = bytes[payload]
      payload += length
    }
    this.#carried(source, target, protocol, bytes, payload, end, sentEnd, datagram)
    return true
  }

  #datagram(source: Host, target: Host, protocol: number, id: number): Datagram {
    return this.#fragments.datagram(between(source, target, protocol), id)
  }

  #carried(
    source: Host,
    target: Host,
    protocol: number,
    bytes: Buffer,
    at: number,
    end: number,
    sentEnd: number,
    datagram: Datagram | undefined
  ): void {
    if (protocol === AUTHENTICATION && at + 8 <= end) {
      protocol = bytes[at]
      at += (bytes[at + 1] + 2) * 4
    }
    const outbox = this.#outbox
    const segment = this.#segment
    segment.source = source
    segment.target = target
    let isRead = false
    if (protocol === TCP) isRead = this.#tcp(bytes, at, end, sentEnd)
    else if (protocol === UDP) isRead = this.#udp(bytes, at, end, sentEnd)
    else if (protocol === ICMP || protocol === ICMPV6) isRead = this.#icmp(protocol, bytes, at, end)
    else if (protocol === GRE) isRead = this.#gre(bytes, at, end)
    else if (protocol === IPV4 || protocol === IPV6) isRead = this.#unwrap(ETHER_TYPE.ipv4, bytes, at, end)
    if (!isRead) outbox.add(between(source, target, protocol), Math.max(0, sentEnd - at))
    // Fragments within a tunnel's fragments must not be left waiting for one another.
    if (datagram && !(outbox.lastRoute instanceof Datagram)) datagram.route = outbox.lastRoute
  }

  #setPorts(protocol: number, bytes: Buffer, at: number): Segment {
    const segment = this.#segment
    segment.transport = protocol === TCP ? 'tcp' : 'udp'
    segment.sourcePort = big16(bytes, at)
    segment.targetPort = big16(bytes, at + 2)
    segment.isBroadcast = this.isBroadcast
    segment.bytes = bytes
    return segment
  }

  #tcp(bytes: Buffer, at: number, end: number, sentEnd: number): boolean {
    // The flags are the last that is needed, so a short snap length will do.
    if (end - at < 14 || bytes[at + 12] < 0x50) return false
    const payload = at + (bytes[at + 12] >> 4) * 4
    const segment = this.#setPorts(TCP, bytes, at)
    segment.sequence = int32(bytes, at + 4)
    segment.flags = bytes[at + 13]
    segment.from = Math.min(payload, end)
    segment.until = end
    segment.length = Math.max(0, sentEnd - payload)
    this.#flows.take(segment)
    return true
  }

  #udp(bytes: Buffer, at: number, end: number, sentEnd: number): boolean {
    if (end - at < 8) return false
    const isTunnel = big16(bytes, at + 2) === VXLAN_PORT && (bytes[at + 8] & 0x08) !== 0
    if (isTunnel && end - at >= 30) return this.#unwrap(ETHER_TYPE.ethernet, bytes, at + 16, end)
    const segment = this.#setPorts(UDP, bytes, at)
    segment.flags = 0
    segment.from = at + 8
    segment.until = end
    segment.length = sentEnd - at - 8
    if (!this.#naming.datagram(segment)) this.#flows.take(segment)
    return true
  }

  #icmp(protocol: number, bytes: Buffer, at: number, end: number): boolean {
    if (end - at < 2) return false
    const { source, target } = this.#segment
    const { replies, unreachable } = ICMP_TYPES[protocol]
    const type = bytes[at]
    const isRefusal = type === unreachable && !(protocol === ICMP && bytes[at + 1] === FRAGMENTATION_NEEDED)
    if (isRefusal && this.#bounce(bytes, at + 8, end)) return true
    if (replies.includes(type) && !target.isGroup) this.#outbox.add(between(target, source, protocol))
    else this.#outbox.add(between(source, target, protocol), end - at, true)
    return true
  }

  /** An error quotes the start of the packet that it refuses. */
  #bounce(bytes: Buffer, at: number, end: number): boolean {
    const isIpv4 = bytes[at] >> 4 === 4
    const ports = at + (isIpv4 ? Math.max(20, (bytes[at] & 15) * 4) : 40)
    const protocol = bytes[at + (isIpv4 ? 9 : 6)]
    if (!(ports + 4 <= end) || (protocol !== TCP && protocol !== UDP)) return false
    const quoted = this.#setPorts(protocol, bytes, ports)
    quoted.source = isIpv4 ? this.#hosts.ipv4(bytes, at + 12) : this.#hosts.ipv6(bytes, at + 8)
    quoted.target = isIpv4 ? this.#hosts.ipv4(bytes, at + 16) : this.#hosts.ipv6(bytes, at + 24)
    return this.#flows.bounce(quoted)
  }

  #gre(bytes: Buffer, at: number, end: number): boolean {
    if (end - at < 4 || (bytes[at + 1] & 7) !== 0) return false
    const [hasChecksum, hasKey, hasSequence] = [bytes[at] >> 7, (bytes[at] >> 5) & 1, (bytes[at] >> 4) & 1]
    const content = at + 4 * (1 + hasChecksum + hasKey + hasSequence)
    const type = big16(bytes, at + 2)
    // ERSPAN's first version has neither a sequence number nor a header, and its third may add a platform's header.
    if (type === ERSPAN.second) return this.#unwrap(ETHER_TYPE.ethernet, bytes, content + 8 * hasSequence, end)
    if (type !== ERSPAN.third) return this.#unwrap(type, bytes, content, end)
    const isIp = ((bytes[content + 10] >> 2) & 31) === 2
    const frame = content + (bytes[content + 11] & 1 ? 20 : 12)
    return this.#unwrap(isIp ? ETHER_TYPE.ipv4 : ETHER_TYPE.ethernet, bytes, frame, end)
  }
}

const between = (source: Host, target: Host, protocol: number): Link =>
  linkTo(source.name, protocol === ICMP || protocol === ICMPV6 ? 'icmp' : `ip_${protocol}`, target.name)
