// A zip file that has lost the list at its end, read by the header before each member (APPNOTE 4.3.7).
import { createReadStream } from 'node:fs'
import { open, type FileHandle } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { constants, crc32, createInflateRaw } from 'node:zlib'
import { DAMAGED, type Member, type Members } from './archive.ts'

const SIGNATURE = 'PK\x03\x04'
const HEADER_BYTES = 30
const LONGEST_DESCRIPTOR = 24
const [LOCKED, HAS_DESCRIPTOR] = [1, 8]
const [STORED, DEFLATED] = [0, 8]

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position)
  return buffer.subarray(0, bytesRead)
}

/** Without a `length` the data is deflated, and shows its own end. Null if it is damaged. */
async function copy(
  path: string,
  start: number,
  length: number | null,
  member: Member | null
): Promise<{ end: number; checksum: number } | null> {
  if (length === 0) return { end: start, checksum: 0 }
  const packed = createReadStream(path, { start, end: start + (length ?? Infinity) - 1 })
  const inflate =
    length === null
      ? pipeline(packed, createInflateRaw({ finishFlush: constants.Z_SYNC_FLUSH }), () => undefined)
      : null
  let checksum = 0
  try {
    for await (const chunk of (inflate ?? packed) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum)
      member?.write(chunk)
    }
    return { end: start + (inflate?.bytesWritten ?? packed.bytesRead), checksum }
  } catch (error) {
    member?.end(DAMAGED)
    if ((error as NodeJS.ErrnoException).code?.startsWith('Z_')) return null
    throw error
  } finally {
    packed.destroy()
  }
}

/** Stops at the first member whose end cannot be found. */
export async function salvageZip(path: string, members: Members, onProgress: (share: number) => void): Promise<void> {
  const file = await open(path)
  try {
    const { size } = await file.stat()
    for (let at = 0; ;) {
      const header = await bytesAt(file, at, HEADER_BYTES)
      if (header.length < HEADER_BYTES || header.indexOf(SIGNATURE) !== 0) return
      const [flags, method, nameBytes, extraBytes] = [6, 8, 26, 28].map((place) => header.readUInt16LE(place))
      const start = at + HEADER_BYTES + nameBytes + extraBytes
      if (flags & LOCKED || (method !== STORED && method !== DEFLATED) || start >= size) return
      const name = (await bytesAt(file, at + HEADER_BYTES, nameBytes)).toString()
      const member = name.endsWith('/') ? null : members.begin(name)
      const copied = await copy(path, start, method === STORED ? header.readUInt32LE(18) : null, member)
      if (!copied) return

      const after = await bytesAt(file, copied.end, LONGEST_DESCRIPTOR + SIGNATURE.length)
      const checksum = Buffer.alloc(4)
      checksum.writeUInt32LE(copied.checksum)
      const isWhole = (flags & HAS_DESCRIPTOR ? after.subarray(0, 8) : header.subarray(14, 18)).includes(checksum)
      member?.end(isWhole ? 'whole' : after.length < 8 ? 'cut off' : DAMAGED)
      if (!after.includes(SIGNATURE)) return
      at = copied.end + after.indexOf(SIGNATURE)
      onProgress(at / size)
    }
  } finally {
    await file.close()
  }
}
