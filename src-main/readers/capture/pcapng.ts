// The block-structured capture file (draft-ietf-opsawg-pcapng).
import { ByteOrder, DAMAGED, LONGEST_BLOCK, UNDECIDED, type Container, type Frames } from './container.ts'

const SECTION = 0x0a0d0d0a
const INTERFACE = 1
const OLD_PACKET = 2
const SIMPLE_PACKET = 3
const ENHANCED_PACKET = 6
/** Journal entries, system calls and custom blocks, which Wireshark numbers along with the packets. */
const OTHER_RECORDS = new Set([9, 0x204, 0x216, 0x221, 0xbad, 0x40000bad])

const BYTE_ORDER_MAGIC = 0x1a2b3c4d
const SHORTEST_BLOCK = 12
const LONGEST_AFTER_DAMAGE = 128 * 1024
const MOST_INTERFACES = 65_536
const PACKET_DATA = 28
const OPTION = { resolution: 9, offset: 14 }

interface Interface {
  linkType: number
  ticksPerSecond: number
  offsetSeconds: number
}

export const isPcapng = (bytes: Buffer, at = 0): boolean =>
  bytes[at] === 0x0a &&
  bytes.length >= at + SHORTEST_BLOCK &&
  bytes.readUInt32LE(at) === SECTION &&
  (bytes.readUInt32LE(at + 8) === BYTE_ORDER_MAGIC || bytes.readUInt32BE(at + 8) === BYTE_ORDER_MAGIC)

/** A count of nanoseconds is too long for a double, so the upper half is divided first. */
function milliseconds(high: number, low: number, { ticksPerSecond, offsetSeconds }: Interface): number {
  const upper = high * 2 ** 32
  const seconds = Math.floor(upper / ticksPerSecond)
  const ticks = upper - seconds * ticksPerSecond + low
  return (seconds + offsetSeconds) * 1000 + Math.floor((ticks * 1000) / ticksPerSecond)
}

export class Pcapng implements Container {
  readonly #frames: Frames
  readonly #order = new ByteOrder()
  #interfaces: Interface[] = []
  #time = NaN

  constructor(frames: Frames) {
    this.#frames = frames
  }

  measure(bytes: Buffer, at: number, end: number, isWary: boolean): number {
    if (end - at < SHORTEST_BLOCK) return UNDECIDED
    const order = this.#order
    if (isPcapng(bytes, at)) order.isLittle = bytes[at + 8] === 0x4d
    else if (isWary && order.u32(bytes, at) > ENHANCED_PACKET) return DAMAGED
    const length = order.u32(bytes, at + 4)
    if (length < SHORTEST_BLOCK || length > (isWary ? LONGEST_AFTER_DAMAGE : LONGEST_BLOCK)) return DAMAGED
    const padded = (length + 3) & ~3
    return at + padded > end || order.u32(bytes, at + padded - 4) === length ? padded : DAMAGED
  }

  take(bytes: Buffer, at: number, until: number): void {
    const order = this.#order
    const type = order.u32(bytes, at)
    const end = until - 4
    if (type === ENHANCED_PACKET || type === OLD_PACKET) {
      const card = this.#interfaces.at(type === OLD_PACKET ? order.u16(bytes, at + 8) : order.u32(bytes, at + 8))
      const dataEnd = at + PACKET_DATA + order.u32(bytes, at + 20)
      if (!card || dataEnd > end) return this.#frames.skip('damaged packet')
      this.#time = milliseconds(order.u32(bytes, at + 12), order.u32(bytes, at + 16), card)
      this.#frames.packet(bytes, at + PACKET_DATA, dataEnd, card.linkType, this.#time)
    } else if (type === SIMPLE_PACKET) {
      const card = this.#interfaces.at(0)
      if (!card || at + 12 > end) return this.#frames.skip('damaged packet')
      // It has no time of its own.
      this.#frames.packet(bytes, at + 12, Math.min(end, at + 12 + order.u32(bytes, at + 8)), card.linkType, this.#time)
    } else if (type === SECTION) this.#interfaces = []
    else if (type === INTERFACE) this.#addInterface(bytes, at, end)
    else if (OTHER_RECORDS.has(type)) this.#frames.skip('not network traffic')
  }

  #addInterface(bytes: Buffer, at: number, end: number): void {
    const order = this.#order
    const card = { linkType: order.u16(bytes, at + 8), ticksPerSecond: 1e6, offsetSeconds: 0 }
    for (let option = at + 16; option + 4 <= end;) {
      const code = order.u16(bytes, option)
      const length = order.u16(bytes, option + 2)
      const value = option + 4
      if (code === 0 || value + length > end) break
      if (code === OPTION.resolution && length === 1)
        card.ticksPerSecond = (bytes[value] & 0x80 ? 2 : 10) ** (bytes[value] & 0x7f)
      if (code === OPTION.offset && length === 8)
        card.offsetSeconds = Number(order.isLittle ? bytes.readBigInt64LE(value) : bytes.readBigInt64BE(value))
      option = value + ((length + 3) & ~3)
    }
    if (this.#interfaces.length < MOST_INTERFACES) this.#interfaces.push(card)
  }
}
