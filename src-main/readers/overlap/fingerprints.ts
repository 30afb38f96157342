// One file's events as 64-bit hashes, in file order. Those of a large file lie on disk.
import { appendFileSync, closeSync, mkdirSync, openSync, readSync } from 'node:fs'
import { dirname } from 'node:path'
import type { LinkEnds } from '#shared/events.ts'
import { withRoom } from '../../compute/arrays.ts'

const BLOCK_WORDS = 2 ** 17

const time = new Float64Array(1)
const timeWords = new Int32Array(time.buffer)
const hash = new Int32Array(2)

function mixIn(text: string): void {
  let low = hash[0]
  let high = hash[1]
  // One step past the end mixes in the length, so that no text runs into the next.
  for (let i = 0; i <= text.length; i++) {
    const unit = i < text.length ? text.charCodeAt(i) : ~i
    low = Math.imul(low ^ unit, 0x9e3779b1)
    high = Math.imul(high ^ unit, 0x85ebca77)
    low ^= low >>> 15
    high = ((high ^ (high >>> 13)) + low) | 0
  }
  hash[0] = low
  hash[1] = high
}

export class Fingerprints {
  count = 0
  readonly #path: string
  #block: Int32Array = new Int32Array(64)
  #filled = 0
  #isOnDisk = false

  constructor(path: string) {
    this.#path = path
  }

  /** `mark` is whatever else tells two events apart. */
  add(ends: LinkEnds, at: number, mark: string): void {
    time[0] = at
    hash[0] = Math.imul(timeWords[0] ^ (timeWords[0] >>> 16), 0x2c1b3c6d)
    hash[1] = timeWords[1]
    mixIn(mark)
    hash[0] ^= hash[1]
    mixIn(ends.source)
    mixIn(ends.sourceType)
    mixIn(ends.relation)
    mixIn(ends.target)
    mixIn(ends.targetType)
    if (this.#filled === BLOCK_WORDS) this.#spill()
    else if (this.#filled === this.#block.length) this.#block = withRoom(this.#block, this.#filled)
    this.#block[this.#filled++] = hash[0]
    this.#block[this.#filled++] = hash[1]
    this.count++
  }

  /** Frees the memory of all but a small file. */
  end(): void {
    if (this.#filled < 1024) return
    this.#spill()
    this.#block = new Int32Array(0)
  }

  /** Two words an event. Each block is overwritten by the next. */
  *blocks(): Generator<Int32Array> {
    if (this.#isOnDisk) {
      const block = new Int32Array(BLOCK_WORDS)
      const handle = openSync(this.#path, 'r')
      try {
        for (let bytes; (bytes = readSync(handle, block));) yield block.subarray(0, bytes / 4)
      } finally {
        closeSync(handle)
      }
    }
    yield this.#block.subarray(0, this.#filled)
  }

  #spill(): void {
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 })
    appendFileSync(this.#path, new Uint8Array(this.#block.buffer, 0, 4 * this.#filled))
    this.#isOnDisk = true
    this.#filled = 0
  }
}
