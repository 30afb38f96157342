import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, mkdirSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import type { Shelf } from '../../network/buckets.ts'

/** The first bytes stay in memory, so that a small job needs no disk. */
const BYTES_IN_MEMORY = 8 * 2 ** 20

function readAt(path: string, start: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length)
  const handle = openSync(path, 'r')
  try {
    if (readSync(handle, bytes, 0, length, start) < length) throw new Error(`${path} was cut short while in use.`)
    return bytes
  } finally {
    closeSync(handle)
  }
}

/** What is put on it lasts as long as the folder. */
export function shelfIn(scratch: string, bytesInMemory = BYTES_IN_MEMORY): Shelf {
  const path = join(scratch, `shelf-${randomUUID()}`)
  let [taken, written] = [0, 0]
  const write: Shelf = (bytes) => {
    const [start, length] = [written, bytes.length]
    if (!start) mkdirSync(scratch, { recursive: true, mode: 0o700 })
    appendFileSync(path, bytes)
    written += length
    return () => readAt(path, start, length)
  }
  return (bytes) => ((taken += bytes.length) > bytesInMemory ? write(bytes) : () => bytes)
}
