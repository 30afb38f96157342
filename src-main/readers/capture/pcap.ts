// The classic capture file (draft-ietf-opsawg-pcap). Files that were joined end to end read as one.
import { ByteOrder, DAMAGED, UNDECIDED, type Container, type Frames } from './container.ts'

const FILE_HEADER = 24
const PACKET_HEADER = 16
/** With segmentation offload, Linux hands over packets of up to 512 KiB. */
const LONGEST_PACKET = 1024 * 1024
const NEAR_SECONDS = 7 * 86_400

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
    const order = this.#order
    const kept = order.u32(bytes, at + 8)
    const sent = order.u32(bytes, at + 12)
    if (kept > LONGEST_PACKET || (kept === 0 && sent === 0)) return DAMAGED
    // Some writers get the original length wrong, so the time speaks for such a packet.
    const isOdd = kept > sent || sent > LONGEST_PACKET
    const isFar = Math.abs(order.u32(bytes, at) - this.#seconds) > NEAR_SECONDS
    if (isWary ? isOdd || isFar || order.u32(bytes, at + 4) >= 1000 * this.#ticksPerMs : isOdd && isFar) return DAMAGED
    return this.#header + kept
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
