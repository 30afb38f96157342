// One TCP connection or UDP exchange, and the link on which each of its packets goes.
import type { Host } from './hosts.ts'
import { Pending, type Link, type Outbox } from './outbox.ts'
import { isDynamicRpc, type Transport } from './ports.ts'
import { protocolOf, type Decoder, type Protocol } from './protocols/protocols.ts'
import type { Service } from './service.ts'

export const [FIN, SYN, RST, ACK] = [0x01, 0x02, 0x04, 0x10]

/** A sequence number this far back is no retransmission: the ports serve a new connection whose start was missed. */
const FARTHEST_REPEAT = 1 << 24

/** On a port that names no protocol, so many payloads are tried for one. */
const MOST_TRIED = 8

/** The packet being read. One object serves them all. */
export class Segment {
  transport: Transport = 'tcp'
  source!: Host
  target!: Host
  sourcePort = 0
  targetPort = 0
  isBroadcast = false
  flags = 0
  sequence = 0
  bytes: Buffer = Buffer.alloc(0)
  /** The payload as captured, and its length as sent. */
  from = 0
  until = 0
  length = 0
}

/** What one end has sent so far. */
class Sent {
  isKnown = false
  next = 0
  holeFrom = 0
  holeUntil = 0
}

export class Flow extends Pending {
  readonly transport: Transport
  readonly client: Host
  readonly server: Host
  readonly clientPort: number
  readonly serverPort: number
  readonly service: Service
  /** For the table: the next flow in its slot, and whether it had a packet since the last sweep. */
  next: Flow | undefined
  isLive = true
  /** Its first and its latest link. */
  #first: Link | undefined
  #last: Link | undefined
  #protocol: Protocol | undefined
  #tried = 0
  #decoder: Decoder | undefined
  #byClient: Sent | undefined
  #byServer: Sent | undefined
  #isNew = true
  #openingSequence: number | undefined
  #isAnswered = false
  #isClosed = false
  #hasRequest = false

  constructor(segment: Segment, fromClient: boolean, service: Service) {
    super()
    const { source, target, sourcePort, targetPort } = segment
    this.transport = segment.transport
    this.client = fromClient ? source : target
    this.server = fromClient ? target : source
    this.clientPort = fromClient ? sourcePort : targetPort
    this.serverPort = fromClient ? targetPort : sourcePort
    this.service = service
    this.#protocol = service.protocol
  }

  /** Whether a SYN belongs to this connection, and not to a new one on the same ports. */
  isOpenedBy(sequence: number): boolean {
    return sequence === this.#openingSequence
  }

  isOver(): boolean {
    return this.#isClosed || this.#first === this.service.refused
  }

  settled(): Link | undefined {
    if (this.#first) return this.#first
    if (!this.#isClosed) return undefined
    return this.#openingSequence !== undefined || this.#hasRequest ? this.service.connect : this.service.usual
  }

  guess(isAtEnd: boolean): Link {
    const { usual, connect, refused } = this.service
    if (this.#isAttempt()) return (isAtEnd && usual) || (this.#first = refused)
    // Bytes that the port's protocol does not explain are news, unless the capture's edge cut them short.
    return this.#hasRequest && !isAtEnd ? connect : (usual ?? connect)
  }

  /** An ICMP error came back for one of its packets. */
  bounce(fromClient: boolean, outbox: Outbox): void {
    if (fromClient && this.#isAttempt()) this.#first = this.#last = this.service.refused
    outbox.add(fromClient && this.transport === 'udp' ? this.service.refused : (this.#last ?? this))
  }

  datagram(segment: Segment, fromClient: boolean, outbox: Outbox): void {
    if (this.#isIndustrial(segment) && this.#decode(segment, segment.from, fromClient, outbox)) return
    // Between peers on one port, the first to be heard may be the one that answers.
    if (fromClient && this.clientPort !== this.serverPort) this.#hasRequest = true
    this.#follow(segment, fromClient, outbox)
  }

  tcp(segment: Segment, fromClient: boolean, outbox: Outbox): void {
    if (segment.flags & (FIN | SYN | RST) || !this.#isAnswered) this.#advance(segment, fromClient)
    if (segment.length > 0 && !(segment.flags & RST) && this.#isIndustrial(segment)) {
      if (this.#reassemble(segment, fromClient, outbox)) return
    }
    this.#follow(segment, fromClient, outbox)
  }

  /** Any other flow is settled by its first payload, as a plain connection. */
  #isIndustrial({ transport, bytes, from, until }: Segment): boolean {
    if (this.#protocol) return true
    if (this.#tried++ >= MOST_TRIED) return false
    this.#protocol = protocolOf(transport, bytes, from, until)
    const { service } = this
    if (transport === 'tcp' && isDynamicRpc(this.serverPort, bytes, from, until))
      this.#first = this.#last = service.usual = service.drawn
    else if (!this.#protocol && this.#tried === 1) this.#first = this.#last = service.usual = service.connect
    return this.#protocol !== undefined
  }

  #isAttempt(): boolean {
    return this.#openingSequence !== undefined && !this.#isAnswered
  }

  #advance({ flags, sequence, length }: Segment, fromClient: boolean): void {
    const { service } = this
    if (flags & RST) {
      // A closed port answers a SYN with sequence number 0, which tells a refusal even if the SYN was missed.
      const isRefusal = this.#isAttempt() || (this.#isNew && !fromClient && sequence === 0 && (flags & ACK) !== 0)
      if (isRefusal) this.#first = this.#last = service.refused
    } else if (flags & ACK || length > 0) {
      this.#isAnswered = true
      if (this.#first === service.refused) this.#first = this.#last = undefined
    }
    // Without an ACK it is a SYN, or a scanner's probe.
    if (!(flags & (ACK | RST)) && !this.#isAnswered) this.#openingSequence = sequence
    if (flags & (FIN | RST) && this.#isAnswered) this.#isClosed = true
  }

  /** Passes only new bytes to the decoder. True if they gave an operation. */
  #reassemble(segment: Segment, fromClient: boolean, outbox: Outbox): boolean {
    const sent = fromClient ? (this.#byClient ??= new Sent()) : (this.#byServer ??= new Sent())
    const { length, from, until } = segment
    const sequence = (segment.sequence + (segment.flags & SYN ? 1 : 0)) | 0
    // A keep-alive repeats one byte, which would put the decoder out of step.
    if (!sent.isKnown && length === 1 && this.#openingSequence === undefined) return false
    const ahead = sent.isKnown ? (sequence - sent.next) | 0 : 0
    let repeated = 0
    let isLate = false
    if (ahead > 0) {
      sent.holeFrom = sent.next
      sent.holeUntil = sequence
    } else if (ahead < 0 && ahead > -FARTHEST_REPEAT) {
      isLate = ((sequence - sent.holeFrom) | 0) >= 0 && ((sent.holeUntil - sequence) | 0) >= length
      if (isLate) sent.holeFrom = (sequence + length) | 0
      else if ((repeated = -ahead) >= length) return false
    }
    if (ahead !== 0 && repeated === 0) this.#decoder?.reset(fromClient)
    if (!isLate) sent.next = (sequence + length) | 0
    sent.isKnown = true
    if (fromClient) this.#hasRequest = true
    const isDecoded = from + repeated < until && this.#decode(segment, from + repeated, fromClient, outbox)
    if (isLate || until - from < length) this.#decoder?.reset(fromClient)
    return isDecoded
  }

  #decode({ bytes, until, length }: Segment, from: number, fromClient: boolean, outbox: Outbox): boolean {
    const operations = (this.#decoder ??= this.#protocol!.open()).take(bytes, from, until, fromClient)
    for (let i = 0; i < operations.length; i++) {
      const operation = operations[i]
      this.#last = this.service.linkOf(operation)
      this.#first ??= this.#last
      outbox.add(this.#last, i === 0 && fromClient === !operation.fromServer ? length : 0, this.#isNew)
      this.#isNew = false
    }
    return operations.length > 0
  }

  /** A packet that asks nothing new goes where the last one went, or where the next one will. */
  #follow({ length }: Segment, fromClient: boolean, outbox: Outbox): void {
    outbox.add(this.#last ?? this, fromClient ? length : 0, this.#isNew)
    this.#isNew = false
  }
}
