// Cuts a flow's bytes into whole messages, however the segments split or join them.
import { join, NONE, type Operations } from './operation.ts'

export interface Decoder {
  /** The operations of the messages that this payload completes, one for each link. */
  take(bytes: Buffer, from: number, until: number, fromClient: boolean): Operations
  /** Forgets a part-read message after a hole in one direction of the stream. */
  reset(fromClient: boolean): void
}

export interface Protocol {
  open(): Decoder
}

/** Decodes one message of one flow. */
export interface Conversation {
  (bytes: Buffer, from: number, until: number, fromClient: boolean): Operations
  /** For protocols whose messages are themselves pieces of something longer. */
  reset?(fromClient: boolean): void
}

export interface Framing {
  /** The bytes that `sizeAt` reads. No message is shorter. */
  header: number
  /** The size of the message that starts here, or 0 if none does. */
  sizeAt(bytes: Buffer, at: number): number
  /** So much of a split message is held, and only that is decoded. */
  keep: number
  converse(): Conversation
}

const EMPTY = Buffer.alloc(0)

/** A message whose end has not arrived. */
export class Part {
  bytes = EMPTY
  seen = 0
  /** 0 until the header is whole. */
  size = 0
  /** The stream has shown where its messages start, since its last hole. */
  isInStep = false

  add(bytes: Buffer, from: number, until: number, keep: number): void {
    const needed = Math.min(this.seen + until - from, keep)
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.min(needed * 2, keep))
    if (needed > this.seen) bytes.copy(this.bytes, this.seen, from, from + needed - this.seen)
    this.seen += until - from
  }

  clear(): void {
    this.seen = this.size = 0
  }
}

function decodeEach(
  framing: Framing,
  decode: Conversation,
  bytes: Buffer,
  from: number,
  until: number,
  fromClient: boolean
): Operations {
  let found = NONE
  for (let at = from, size; at + framing.header <= until; at += size) {
    size = framing.sizeAt(bytes, at)
    if (size === 0 || at + size > until) break
    found = join(found, decode(bytes, at, at + size, fromClient))
  }
  return found
}

class StreamDecoder implements Decoder {
  readonly #framing: Framing
  readonly #decode: Conversation
  readonly #ofClient = new Part()
  readonly #ofServer = new Part()
  #isRecognised = false

  constructor(framing: Framing) {
    this.#framing = framing
    this.#decode = framing.converse()
  }

  take(bytes: Buffer, from: number, until: number, fromClient: boolean): Operations {
    const framing = this.#framing
    const part = fromClient ? this.#ofClient : this.#ofServer
    let found = NONE
    let at = from
    if (part.seen > 0) {
      // Data taken for the header of a long message must not swallow the messages that follow.
      if (!part.isInStep) found = this.#wholeMessages(bytes, from, until, fromClient)
      at = this.#fill(part, bytes, from, until)
      if (part.seen > 0 && part.seen === part.size) {
        found = join(found, this.#decode(part.bytes, 0, Math.min(part.size, framing.keep), fromClient))
        this.#isRecognised ||= found.length > 0
        part.clear()
      }
    }
    while (at < until) {
      const hasHeader = until - at >= framing.header
      const size = hasHeader ? framing.sizeAt(bytes, at) : 0
      if (hasHeader && size === 0) {
        part.isInStep = false
        at = this.#isRecognised ? this.#nextStart(bytes, at + 1, until) : until
      } else if (hasHeader && at + size <= until) {
        found = join(found, this.#decode(bytes, at, at + size, fromClient))
        this.#isRecognised ||= found.length > 0
        at += size
        if (at === until && found.length > 0) part.isInStep = true
      } else {
        part.size = size
        part.add(bytes, at, until, framing.keep)
        at = until
      }
    }
    return found
  }

  reset(fromClient: boolean): void {
    const part = fromClient ? this.#ofClient : this.#ofServer
    part.clear()
    part.isInStep = false
    this.#decode.reset?.(fromClient)
  }

  #wholeMessages(bytes: Buffer, from: number, until: number, fromClient: boolean): Operations {
    const isWhole = this.#nextStart(bytes, from, until) === from
    return isWhole ? decodeEach(this.#framing, this.#decode, bytes, from, until, fromClient) : NONE
  }

  /** Feeds the part what it lacks, and tells where the rest of the payload starts. */
  #fill(part: Part, bytes: Buffer, from: number, until: number): number {
    const { header, keep, sizeAt } = this.#framing
    let at = from
    if (part.size === 0) {
      at = Math.min(until, from + header - part.seen)
      part.add(bytes, from, at, keep)
      if (part.seen < header) return until
      part.size = sizeAt(part.bytes, 0)
      if (part.size === 0) {
        part.clear()
        return from
      }
    }
    const end = Math.min(until, at + part.size - part.seen)
    part.add(bytes, at, end, keep)
    return end
  }

  /** Data can look like a header by chance, so the messages from there on must end just where the payload does. */
  #nextStart(bytes: Buffer, from: number, until: number): number {
    const { header, sizeAt } = this.#framing
    let effort = 8 * (until - from)
    for (let start = from; start + header <= until && effort > 0; start++) {
      let at = start
      for (let size = 1; size > 0 && at + header <= until; at += size, effort--) size = sizeAt(bytes, at)
      if (at === until) return start
    }
    return until
  }
}

export function overStream(framing: Framing): Protocol {
  return { open: () => new StreamDecoder(framing) }
}

/** No message outlives its datagram. */
export function overDatagrams(framing: Framing): Protocol {
  return perDatagram(() => {
    const decode = framing.converse()
    return (bytes, from, until, fromClient) => decodeEach(framing, decode, bytes, from, until, fromClient)
  })
}

/** Each datagram is one message. */
export function perDatagram(converse: () => Conversation): Protocol {
  return { open: () => ({ take: converse(), reset: () => undefined }) }
}
