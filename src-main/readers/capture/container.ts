// What pcap and pcapng share: blocks that are cut out of a stream of chunks, and a search for the next one after damage.
import type { Input } from '../input.ts'
import type { SkipReason } from '../tally.ts'

/** Takes each record of a capture. The bytes are good for the call alone. */
export interface Frames {
  packet(bytes: Buffer, from: number, until: number, linkType: number, time: number): void
  skip(reason: SkipReason, example?: string): void
}

/** In place of a block's length: more bytes are needed to tell, or no block starts here. */
export const UNDECIDED = 0
export const DAMAGED = -1

/** Far above any packet. A longer length is damage. */
export const LONGEST_BLOCK = 16 * 1024 * 1024

export interface Container {
  /** The length of the block at `at`. After damage, `isWary` asks for more proof, and for no long wait. */
  measure(bytes: Buffer, at: number, end: number, isWary: boolean): number
  take(bytes: Buffer, at: number, until: number): void
}

/** Reads numbers in a file's byte order. */
export class ByteOrder {
  isLittle = true

  u16(bytes: Buffer, at: number): number {
    return this.isLittle ? bytes[at] | (bytes[at + 1] << 8) : (bytes[at] << 8) | bytes[at + 1]
  }

  u32(bytes: Buffer, at: number): number {
    return this.isLittle
      ? (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0
      : ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) >>> 0
  }
}

export async function readBlocks(input: Input, container: Container, frames: Frames): Promise<void> {
  let bytes = Buffer.alloc(0)
  let end = 0
  let isLost = false

  const takeWholeBlocks = (isLast: boolean): void => {
    let at = 0
    while (at < end) {
      const length = container.measure(bytes, at, end, isLost)
      const isShort = length === UNDECIDED || at + length > end
      if (isShort && !(isLast && isLost)) break
      if (isShort || length === DAMAGED) {
        if (!isLost) frames.skip('damaged packet')
        isLost = true
        at++
      } else {
        isLost = false
        container.take(bytes, at, at + length)
        at += length
      }
    }
    if (at > 0) bytes.copyWithin(0, at, end)
    end -= at
  }

  for await (const chunk of input.bytes({ showsProgress: true })) {
    if (end + chunk.length > bytes.length) bytes = Buffer.concat([bytes.subarray(0, end)], 2 * (end + chunk.length))
    end += chunk.copy(bytes, end)
    takeWholeBlocks(false)
  }
  takeWholeBlocks(true)
  if (end > 0 || input.isCutOff) frames.skip('truncated')
}
