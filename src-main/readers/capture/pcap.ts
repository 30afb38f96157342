// The classic capture file (draft-ietf-opsawg-pcap). Files that were joined end to end read as one.
import { ByteOrder, DAMAGED, UNDECIDED, type Container, type Frames } from './container.ts'

const FILE_HEADER = 24
const PACKET_HEADER = 16
/** With segmentation offload, Linux hands over packets of up to 512 KiB. */
const LONGEST_PACKET = 1024 * 1024
/** Some writers leave a header or trailer of their own out of a packet's original length. */
const UNCOUNTED_BYTES = 64
const NEAR_SECONDS = 3600

const DIALECTS = new Map([
  [0xa1b2c3d4, { ticksPerMs: 1e3, header: PACKET_HEADER }],
  [0xa1b23c4d, { ticksPerMs: 1e6, header: PACKET_HEADER }],
  // A patched tcpdump, still found in routers, adds the interface and the packet's type.
  [0xa1b2cd34, { ticksPerMs: 1e3, header: PACKET_HEADER + 8 }]
])

export const isPcap = (bytes: Buffer, at = 0): boolean =>
  (bytes[at] === 0xa1 || bytes[at + 3] === 0xa1) &&
  bytes.length >= at + 4 &&
  (DIALECTS.has(bytes.readUInt32LE(at)) || DIALECTS.has(bytes.readUInt32BE(at)))

export class Pcap implements Container {
  readonly #frames: Frames
  readonly #order = new ByteOrder()
  #ticksPerMs = 1e3
  #header = PACKET_HEADER
  #linkType = 0
  #seconds = NaN

  constructor(frames: Frames) {
    this.#frames = frames
  }

  measure(bytes: Buffer, at: number, end: number, isWary: boolean): number {
    if (end - at < PACKET_HEADER) return UNDECIDED
    if (isPcap(bytes, at)) return FILE_HEADER
    const length = this.#lengthAt(bytes, at)
    if (!isWary || length === DAMAGED) return length
    // Any bytes can pass for one header, so the packet before or the one after must agree on the time.
    const order = this.#order
    const seconds = order.u32(bytes, at)
    if (order.u32(bytes, at + 4) >= 1000 * this.#ticksPerMs || order.u32(bytes, at + 8) === 0) return DAMAGED
    if (Math.abs(seconds - this.#seconds) < NEAR_SECONDS) return length
    const next = at + length
    if (end - next < PACKET_HEADER) return UNDECIDED
    return this.#lengthAt(bytes, next) !== DAMAGED && Math.abs(order.u32(bytes, next) - seconds) < NEAR_SECONDS
      ? length
      : DAMAGED
  }

  #lengthAt(bytes: Buffer, at: number): number {
    const kept = this.#order.u32(bytes, at + 8)
    const sent = this.#order.u32(bytes, at + 12)
    return sent === 0 || sent > LONGEST_PACKET || kept > sent + UNCOUNTED_BYTES ? DAMAGED : this.#header + kept
  }

  take(bytes: Buffer, at: number, until: number): void {
    const order = this.#order
    if (isPcap(bytes, at)) {
      order.isLittle = bytes[at] !== 0xa1
      const dialect = DIALECTS.get(order.u32(bytes, at))!
      this.#ticksPerMs = dialect.ticksPerMs
      this.#header = dialect.header
      // The upper bits tell of a frame check sequence.
      this.#linkType = order.u32(bytes, at + 20) & 0xffff
      return
    }
    this.#seconds = order.u32(bytes, at)
    const time = this.#seconds * 1000 + Math.floor(order.u32(bytes, at + 4) / this.#ticksPerMs)
    this.#frames.packet(bytes, at + this.#header, until, this.#linkType, time)
  }
}
