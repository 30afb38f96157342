// ARP, DHCP and DNS: the packets that say which device has which address and name.
import dns from 'dns-packet'
import { addressScope } from '../../network/addresses.ts'
import { EVIDENCE, HAS_MAC, HAS_NAME } from '../../network/aliases.ts'
import type { Segment } from './flow.ts'
import { int32, type Hosts } from './hosts.ts'
import { linkTo, type Outbox } from './outbox.ts'
import { big16 } from './protocols/bytes.ts'

const NO_ADDRESS = '0.0.0.0'
const NO_MAC = '00:00:00:00:00:00'
const ARP_LENGTH = 28
const ARP = { request: 1, reply: 2 }

const DHCP_PORTS = { server: 67, client: 68 }
const DHCP_FIELD = { own: 12, offered: 16, relay: 24, mac: 28, cookie: 236, options: 240 }
const DHCP_COOKIE = 0x63825363
const DHCP_OPTION = { pad: 0, hostName: 12, type: 53, end: 255 }
const DHCP_ACK = 5
const MOST_ASKED_NAMES = 10_000

const DNS_PORT = 53
/** Multicast DNS and LLMNR. */
const LOCAL_DNS_PORTS = [5353, 5355]
/** Each name may point back through all the others, so the cost of a message is bounded by its length. */
const LONGEST_DNS = 4096

const isName = (name: string): boolean => /^[\w-][\w.-]{0,252}$/.test(name) && !name.endsWith('.arpa')

function dhcpOption({ bytes, from, until }: Segment, wanted: number): Buffer | undefined {
  for (let at = from + DHCP_FIELD.options; at + 2 <= until && bytes[at] !== DHCP_OPTION.end;) {
    const next = bytes[at] === DHCP_OPTION.pad ? at + 1 : at + 2 + bytes[at + 1]
    if (bytes[at] === wanted && next <= until) return bytes.subarray(at + 2, next)
    at = next
  }
  return undefined
}

export class NamingTraffic {
  readonly #hosts: Hosts
  readonly #outbox: Outbox
  /** By MAC address, the name that a client gave when it asked for a lease. */
  readonly #askedNames = new Map<string, string>()

  constructor(hosts: Hosts, outbox: Outbox) {
    this.#hosts = hosts
    this.#outbox = outbox
  }

  /** False if it is not ARP for IPv4 over Ethernet. */
  arp(bytes: Buffer, at: number, end: number): boolean {
    if (end - at < ARP_LENGTH || big16(bytes, at + 2) !== 0x0800 || big16(bytes, at + 4) !== 0x0604) return false
    const operation = big16(bytes, at + 6)
    if (operation !== ARP.request && operation !== ARP.reply) return false
    const sender = this.#hosts.ipv4(bytes, at + 14).name
    const target = this.#hosts.ipv4(bytes, at + 24).name
    const isRequest = operation === ARP.request
    this.#hasMac(sender, bytes, at + 8, isRequest ? EVIDENCE.request : EVIDENCE.reply)
    this.#outbox.add(isRequest ? linkTo(sender, 'arp', target) : linkTo(target, 'arp', sender), 0, isRequest)
    return true
  }

  /** Adds what a datagram tells of names. True if it has put the packet on its link as well. */
  datagram(segment: Segment): boolean {
    const { sourcePort, targetPort } = segment
    if (sourcePort === DHCP_PORTS.server || targetPort === DHCP_PORTS.server) return this.#dhcp(segment)
    if (sourcePort === DNS_PORT || targetPort === DNS_PORT || LOCAL_DNS_PORTS.includes(sourcePort)) this.#dns(segment)
    return false
  }

  #hasMac(address: string, bytes: Buffer, at: number, evidence: string): void {
    const mac = this.#hosts.mac(bytes, at)
    if (address !== NO_ADDRESS && mac.name !== NO_MAC && !mac.isGroup)
      this.#outbox.add(linkTo(address, HAS_MAC, mac.name, 'mac', evidence))
  }

  #dhcp(segment: Segment): boolean {
    const { bytes, from, until, sourcePort, targetPort } = segment
    if (until - from < DHCP_FIELD.options || int32(bytes, from + DHCP_FIELD.cookie) !== DHCP_COOKIE) return false
    const isReply = bytes[from] === 2
    const mac = this.#hosts.mac(bytes, from + DHCP_FIELD.mac).name
    const name = dhcpOption(segment, DHCP_OPTION.hostName)?.toString('latin1').replace(/\0+$/, '')
    if (!isReply && name) {
      if (this.#askedNames.size === MOST_ASKED_NAMES) this.#askedNames.clear()
      this.#askedNames.set(mac, name)
    }
    const leased = this.#hosts.ipv4(bytes, from + DHCP_FIELD.offered).name
    if (isReply && leased !== NO_ADDRESS && dhcpOption(segment, DHCP_OPTION.type)?.[0] === DHCP_ACK) {
      if (bytes[from + 2] === 6) this.#hasMac(leased, bytes, from + DHCP_FIELD.mac, EVIDENCE.lease)
      const known = name ?? this.#askedNames.get(mac)
      if (known && isName(known)) this.#outbox.add(linkTo(leased, HAS_NAME, known, 'domain'))
    }
    if (sourcePort !== DHCP_PORTS.client && targetPort !== DHCP_PORTS.client) return false
    // An offer goes to an address that is nobody's yet, so the client is named by the one that it still has.
    const client = this.#hosts.ipv4(bytes, from + DHCP_FIELD.own).name
    const server = isReply ? segment.source : segment.target
    const link = linkTo(client, 'connect', `${server.name}:${DHCP_PORTS.server}`, 'socket', 'DHCP')
    this.#outbox.add(link, isReply ? 0 : segment.length, !isReply)
    return true
  }

  #dns({ bytes, from, until, source, targetPort }: Segment): void {
    if (until - from > LONGEST_DNS) return
    let message: dns.Packet
    try {
      message = dns.decode(bytes.subarray(from, until))
    } catch {
      // The packet still counts on its flow's link.
      return
    }
    if (message.type === 'query') {
      const name = message.questions?.at(0)?.name
      if (targetPort === DNS_PORT && name && isName(name))
        this.#outbox.add(linkTo(source.name, 'resolve', name, 'domain'), 0, true)
      return
    }
    for (const answer of message.answers ?? [])
      if ((answer.type === 'A' || answer.type === 'AAAA') && isName(answer.name) && addressScope(answer.data) === 'own')
        this.#outbox.add(linkTo(answer.data, HAS_NAME, answer.name, 'domain'))
  }
}
