import type { LinkEnds, PlantEvent, Repeat } from '#shared/events.ts'
import { ORIGINS, type Standing } from '#shared/network.ts'
import { Buckets, type Shelf } from './buckets.ts'
import { NetworkBuilder } from './builder.ts'
import { LinkNumbering } from './link-numbering.ts'
import { OBSERVED, type Network } from './network.ts'
import type { HourPart } from './packed-hour.ts'

const SEEN = { origin: OBSERVED, confidence: 1, held: 0, from: 0, reason: 0 }

/** Learns one network from events, links without times and stored buckets, in any order. It serves as a reader's sink. */
export class Learner {
  readonly #builder = new NetworkBuilder()
  readonly #numbering = new LinkNumbering(this.#builder)
  readonly #buckets: Buckets

  /** With a shelf on disk, memory does not grow with the length of the period. */
  constructor(shelf?: Shelf) {
    this.#buckets = new Buckets(shelf)
  }

  event(event: PlantEvent, repeat?: Repeat): void {
    this.#buckets.addEvent(this.#numbering.numberOf(event, repeat), event.time)
  }

  link(ends: LinkEnds, { count = 1, standing }: { count?: number; standing?: Standing } = {}): void {
    const builder = this.#builder
    const known = builder.links.size
    const link = this.#numbering.numberOf(ends)
    builder.facts.count[link] += count
    if (link < known) {
      // Of two rows for one link, a sighting counts for most, and then a hold.
      if (!standing || standing.origin === 'observed') return builder.set(link, SEEN)
      if (builder.facts.origin[link] === OBSERVED || !standing.held) return
    }
    if (!standing) return
    const { origin, confidence, held, from, reason } = standing
    builder.set(link, {
      origin: ORIGINS.indexOf(origin),
      confidence,
      held: Number(held),
      from: builder.note(from),
      reason: builder.note(reason)
    })
  }

  /** The number of a link whose names are stable already, for `addHour`. */
  stableLink(ends: LinkEnds): number {
    return this.#builder.linkByEnds(ends)
  }

  addHour(hour: number, part: HourPart): void {
    this.#buckets.addPart(hour, part)
  }

  /** Frees the memory of the open buckets, for a learner that now waits. */
  rest(): void {
    this.#buckets.shelve()
  }

  /** Each link under its stable names, in the order of its number. */
  *links(): Generator<LinkEnds> {
    for (let link = 0; link < this.#builder.links.size; link++) yield this.#builder.endsOf(link)
  }

  /** Each hour's buckets, under their links' numbers. */
  hours(): [hour: number, part: HourPart][] {
    return this.#buckets.hours()
  }

  /** Call once, last. */
  finish(): Network {
    const builder = this.#builder
    const { origin, first } = builder.facts
    const exposure = this.#buckets.addUp(builder.facts)
    for (let link = 0; link < builder.links.size; link++)
      if (origin[link] !== OBSERVED && !Number.isNaN(first[link])) builder.set(link, SEEN)
    return builder.build(exposure)
  }
}
