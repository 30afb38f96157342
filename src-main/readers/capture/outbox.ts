// Hands events to the sink in packet order. A packet whose link only a later one tells, such as a SYN, is held back.
import type { LinkEnds, PlantEvent } from '#shared/events.ts'
import type { Sink } from '../reader.ts'

const MOST_HELD = 1 << 15
/** By the capture's clock. It outlasts a client's retries of a SYN. */
const LONGEST_WAIT_MS = 130_000

export interface Link extends LinkEnds {
  note: string | undefined
}

export const linkTo = (source: string, relation: string, target: string, targetType = 'host', note?: string): Link => ({
  source,
  sourceType: 'host',
  relation,
  target,
  targetType,
  note
})

/** Stands for a link that is not known yet. */
export abstract class Pending {
  /** The link, once no later packet can change it. */
  abstract settled(): Link | undefined
  /** The likeliest link, when there is no more waiting. `isAtEnd` if the capture stopped just after the packet. */
  abstract guess(isAtEnd: boolean): Link
}

export type Route = Link | Pending

/** A reply may take this long, so a capture that stops sooner proves nothing about it. */
const REPLY_MS = 1000

export class Outbox {
  /** The packet being read. */
  record = 0
  time = 0
  /** Where the last event went. */
  lastRoute: Route | undefined
  readonly #sink: Sink
  readonly #wantsDetails: boolean
  readonly #routes = new Array<Route | undefined>(MOST_HELD).fill(undefined)
  readonly #records = new Float64Array(MOST_HELD)
  readonly #times = new Float64Array(MOST_HELD)
  readonly #bytes = new Int32Array(MOST_HELD)
  readonly #openings = new Uint8Array(MOST_HELD)
  #first = 0
  #held = 0

  constructor(sink: Sink) {
    this.#sink = sink
    this.#wantsDetails = sink.wantsDetails === true
  }

  /** `bytes` is the payload that the link's source sent. */
  add(route: Route, bytes = 0, isOpening = false): void {
    this.lastRoute = route
    if (this.#held > 0) this.#release(false)
    if (this.#held === 0 && !(route instanceof Pending))
      return this.#send(route, this.record, this.time, bytes, isOpening)
    const slot = (this.#first + this.#held++) % MOST_HELD
    this.#routes[slot] = route
    this.#records[slot] = this.record
    this.#times[slot] = this.time
    this.#bytes[slot] = bytes
    this.#openings[slot] = Number(isOpening)
  }

  finish(): void {
    this.#release(true)
  }

  #release(isLast: boolean): void {
    while (this.#held > 0) {
      const slot = this.#first
      const route = this.#routes[slot]!
      let link = route instanceof Pending ? route.settled() : route
      if (!link) {
        const waited = Math.abs(this.time - this.#times[slot])
        if (!isLast && waited < LONGEST_WAIT_MS && this.#held < MOST_HELD) return
        link = (route as Pending).guess(isLast && waited < REPLY_MS)
      }
      this.#routes[slot] = undefined
      this.#first = (slot + 1) % MOST_HELD
      this.#held--
      this.#send(link, this.#records[slot], this.#times[slot], this.#bytes[slot], this.#openings[slot] === 1)
    }
  }

  #send(link: Link, record: number, time: number, bytes: number, isOpening: boolean): void {
    const { source, sourceType, relation, target, targetType, note } = link
    const event: PlantEvent = { record, time, source, sourceType, relation, target, targetType, details: undefined }
    // Devices needs the kind of evidence for a MAC address, whatever the sink wants.
    if (this.#wantsDetails || targetType === 'mac') event.details = { bytes, isOpening, note }
    this.#sink.event(event)
  }
}
