import type { LinkEnds, PlantEvent } from '#shared/events.ts'
import { Buckets, type Bucket } from './buckets.ts'
import { NetworkBuilder } from './builder.ts'
import { LinkNumbering } from './link-numbering.ts'
import type { Network } from './network.ts'

/** Learns one network from events, links without times and stored buckets, in any order. It serves as a reader's sink. */
export class Learner {
  readonly #builder = new NetworkBuilder()
  readonly #numbering = new LinkNumbering(this.#builder)
  readonly #buckets = new Buckets()

  event(event: PlantEvent): void {
    this.#buckets.addEvent(this.#numbering.numberOf(event), event.time)
  }

  link(ends: LinkEnds, { count = 1 }: { count?: number } = {}): void {
    const link = this.#numbering.numberOf(ends)
    this.#builder.facts.count[link] += count
  }

  /** The number of a link whose names are stable already, for `addBucket`. */
  stableLink(ends: LinkEnds): number {
    return this.#builder.linkByEnds(ends)
  }

  addBucket(link: number, bucket: Bucket): void {
    this.#buckets.add(link, bucket)
  }

  /** Each link under its stable names, in the order of its number. */
  *links(): Generator<LinkEnds> {
    for (let link = 0; link < this.#builder.links.size; link++) yield this.#builder.endsOf(link)
  }

  /** Each bucket with its link's number. */
  *buckets(): Generator<[link: number, bucket: Bucket]> {
    for (let i = 0; i < this.#buckets.size; i++) yield [this.#buckets.linkOf(i), this.#buckets.at(i)]
  }

  /** Call once, last. */
  finish(): Network {
    return this.#builder.build(this.#buckets.addUp(this.#builder.facts))
  }
}
