// Packet captures. A record is a packet, numbered as Wireshark numbers it.
import type { Reader, ReadJob } from '../reader.ts'
import type { SkipReason, Tally } from '../tally.ts'
import { readBlocks, type Frames } from './container.ts'
import { isReadable, LinkLayer } from './link-layer.ts'
import { Outbox } from './outbox.ts'
import { isPcap, Pcap } from './pcap.ts'
import { isPcapng, Pcapng } from './pcapng.ts'

const LAST_TIME = Date.UTC(9999, 11, 31)

/** The link types that people most often capture by mistake. */
const LINK_NAMES: Record<number, string | undefined> = {
  105: 'Wi-Fi',
  127: 'Wi-Fi radiotap',
  187: 'Bluetooth',
  195: 'IEEE 802.15.4',
  220: 'USB',
  227: 'CAN',
  249: 'USB'
}

class Packets implements Frames {
  readonly #tally: Tally
  readonly #outbox: Outbox
  readonly #linkLayer: LinkLayer

  constructor({ tally, sink }: ReadJob) {
    this.#tally = tally
    this.#outbox = new Outbox(sink)
    this.#linkLayer = new LinkLayer(this.#outbox)
  }

  packet(bytes: Buffer, from: number, until: number, linkType: number, time: number): void {
    if (!(time >= 0 && time <= LAST_TIME)) return this.skip('packet without a time')
    const tally = this.#tally
    tally.span(time)
    if (!isReadable(linkType))
      return this.skip('unsupported link type', LINK_NAMES[linkType] ?? `link type ${linkType}`)
    this.#outbox.record = tally.records + 1
    this.#outbox.time = time
    if (this.#linkLayer.take(bytes, from, until, linkType)) tally.use()
    else this.skip('packet without addresses')
  }

  skip(reason: SkipReason, example?: string): void {
    this.#tally.skip(reason, `packet ${this.#tally.records + 1}`, example)
  }

  finish(): void {
    this.#outbox.finish()
  }
}

export const captureReader: Reader = {
  recognises: (head) => isPcap(head) || isPcapng(head),

  async read(job) {
    const { input, tally } = job
    const packets = new Packets(job)
    const format = isPcap(input.head) ? 'pcap' : 'pcapng'
    await readBlocks(input, format === 'pcap' ? new Pcap(packets) : new Pcapng(packets), packets)
    packets.finish()
    if (tally.records === 0) {
      throw input.refusal({
        cause: 'The capture holds no packets.',
        remedy: 'Check that the mirror port or tap carries traffic, and capture again.'
      })
    }
    return { format, kind: 'events' }
  }
}
