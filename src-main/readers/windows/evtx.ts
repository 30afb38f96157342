// Windows' own log files: a header, then chunks of 64 KiB that each stand alone.
import type { Reader } from '../reader.ts'
import { ChunkXml } from './binary-xml.ts'
import { EventMaker } from './events.ts'
import { recordOf } from './record.ts'

const [FILE_HEADER, CHUNK, CHUNK_HEADER, RECORD_HEADER] = [4096, 65_536, 512, 24]
const RECORD_MARK = Buffer.from('**\0\0', 'latin1')
const SMALLEST_RECORD = RECORD_HEADER + 8
const IS_DIRTY = 1

/** The size of the record at an offset, which it states at both of its ends; 0 if there is none. */
function sizeAt(chunk: Buffer, at: number): number {
  if (at + SMALLEST_RECORD > chunk.length || chunk.readUInt32LE(at) !== 0x2a2a) return 0
  const size = chunk.readUInt32LE(at + 4)
  return size >= SMALLEST_RECORD && at + size <= chunk.length && chunk.readUInt32LE(at + size - 4) === size ? size : 0
}

function nextRecord(chunk: Buffer, from: number): number {
  let at = chunk.indexOf(RECORD_MARK, from)
  while (at >= 0 && sizeAt(chunk, at) === 0) at = chunk.indexOf(RECORD_MARK, at + 1)
  return at < 0 ? Infinity : at
}

/** Where the chunk's header says that its records end, if it is sound. What lies beyond is left from older records. */
function statedEnd(chunk: Buffer): number | undefined {
  if (chunk.length < CHUNK_HEADER || chunk.toString('latin1', 0, 8) !== 'ElfChnk\0') return undefined
  const [lastRecord, end] = [chunk.readUInt32LE(44), chunk.readUInt32LE(48)]
  return end >= CHUNK_HEADER && end <= CHUNK && lastRecord <= end ? end : undefined
}

class ChunkReader {
  readonly #events: EventMaker
  /** A log that was copied while open has headers that lag behind its records. */
  readonly #isDirty: boolean
  readonly #statedChunks: number
  #chunks = 0
  #nextInUse = 0

  constructor(events: EventMaker, header: Buffer) {
    this.#events = events
    const isWhole = header.length >= 128
    this.#statedChunks = isWhole ? header.readUInt16LE(42) : 1
    this.#isDirty = isWhole && (header[120] & IS_DIRTY) !== 0
  }

  get #offset(): number {
    return FILE_HEADER + this.#chunks * CHUNK
  }

  take(chunk: Buffer): void {
    if (this.#isInUse(chunk)) this.#read(chunk)
    this.#chunks++
  }

  /** A log is given room in advance, which holds zeros or whatever the disk held before. */
  #isInUse(chunk: Buffer): boolean {
    if (this.#chunks >= this.#statedChunks && statedEnd(chunk) === undefined) return false
    // What lies between two chunks was no such room.
    for (; this.#nextInUse < this.#chunks; this.#nextInUse++) {
      this.#events.skip('damaged record', FILE_HEADER + this.#nextInUse * CHUNK)
    }
    this.#nextInUse++
    return true
  }

  finish(rest: Buffer, isCutOff: boolean): void {
    const holdsData = rest.some((byte) => byte !== 0)
    if (holdsData && this.#isInUse(rest)) this.#read(rest)
    const isRestWhole = rest.length >= (statedEnd(rest) ?? Infinity)
    const lacksChunks = this.#chunks + (isRestWhole ? 1 : 0) < this.#statedChunks
    if (lacksChunks || (holdsData && !isRestWhole) || isCutOff) {
      this.#events.skip('truncated', this.#offset + rest.length)
    }
  }

  #read(chunk: Buffer): void {
    const xml = new ChunkXml(chunk)
    const end = statedEnd(chunk)
    let expected = end === undefined ? NaN : chunk.readUInt32LE(24)
    let at = CHUNK_HEADER
    for (;;) {
      const isPastEnd = end !== undefined && at >= end
      const start = sizeAt(chunk, at) > 0 || isPastEnd ? at : nextRecord(chunk, at)
      const size = start === Infinity ? 0 : sizeAt(chunk, start)
      if (size === 0) break
      const number = chunk.readUInt32LE(start + 8)
      const isStated = end !== undefined && start < end
      const goesOn = end === undefined ? !(number < expected) : this.#isDirty && start === at && number === expected
      if (!isStated && !goesOn) break
      if (start > at) this.#lose(at, start, number - expected)
      const fields = xml.fieldsAt(start + RECORD_HEADER, start + size - 4)
      if (fields) this.#events.take(recordOf(fields), this.#offset + start)
      else this.#events.skip('damaged record', this.#offset + start)
      at = start + size
      expected = number + 1
    }
    if (chunk.length < (end ?? CHUNK)) return
    if (end === undefined) {
      if (at === CHUNK_HEADER) this.#lose(0, CHUNK, 1)
    } else if (at < end) this.#lose(at, end, chunk.readUInt32LE(32) + 1 - expected)
  }

  /** Counts a damaged stretch as the records that their numbers say it held, if so many fit in it. */
  #lose(from: number, to: number, missing: number): void {
    const count = missing > 0 && missing * SMALLEST_RECORD <= to - from ? missing : 1
    for (let i = 0; i < count; i++) this.#events.skip('damaged record', this.#offset + from)
  }
}

export const evtxReader: Reader = {
  recognises: (head) =>
    head.toString('latin1', 0, 8) === 'ElfFile\0' ||
    head.toString('latin1', FILE_HEADER, FILE_HEADER + 8) === 'ElfChnk\0',

  async read(job) {
    const { input } = job
    const chunks = new ChunkReader(new EventMaker(job, 'byte'), input.head)
    const chunk = Buffer.alloc(CHUNK)
    let filled = -FILE_HEADER
    for await (const bytes of input.bytes({ showsProgress: true })) {
      let at = Math.min(bytes.length, Math.max(0, -filled))
      filled += at
      while (at < bytes.length) {
        const copied = bytes.copy(chunk, filled, at)
        at += copied
        filled = (filled + copied) % CHUNK
        if (filled === 0) chunks.take(chunk)
      }
    }
    chunks.finish(chunk.subarray(0, Math.max(0, filled)), input.isCutOff)
    return { format: 'evtx', kind: 'events' }
  }
}
