import { crc32 } from 'node:zlib'
import type { Entry, ZipFile } from 'yauzl'
import { InputError } from '#shared/errors.ts'
import type { Fault } from '../input.ts'
import { DAMAGED, type Member, type Members } from './archive.ts'
import { salvageZip } from './cut-zip.ts'

const NO_INDEX: Fault = {
  cause: 'The zip file is cut off or damaged: its list of files is lost, and so are any files after the cut.',
  remedy: 'Copy or pack it again, as one zip file.'
}
const LOCKED: Fault = { cause: 'It is locked with a password.', remedy: 'Unpack it, and choose the unpacked file.' }
const OTHER_METHOD: Fault = {
  cause: 'It is packed by another method than Deflate.',
  remedy: 'Unpack it, and choose the unpacked file.'
}

/** The part that every Office file has. */
const OFFICE_PART = '[Content_Types].xml'

export const isZip = (head: Buffer): boolean => ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1', 0, 4))

async function copy(zip: ZipFile, entry: Entry, member: Member, onBytes: (bytes: number) => void): Promise<void> {
  let checksum = 0
  let isRead = false
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum)
      member.write(chunk)
      onBytes(chunk.length)
    }
    isRead = true
  } catch (error) {
    // A limit, a full disk or a cancel is no damage.
    if (error instanceof InputError || error instanceof DOMException || 'syscall' in (error as Error)) throw error
  } finally {
    member.end(isRead && checksum === entry.crc32 ? 'whole' : DAMAGED)
  }
}

/** Gives false for a workbook or another Office file, which is a zip but one file to a person. */
export async function unpackZip(path: string, members: Members, onProgress: (share: number) => void): Promise<boolean> {
  const { default: yauzl } = await import('yauzl')
  // Left to decode names itself, the library refuses a whole archive for one odd name.
  const zip = await yauzl.openPromise(path, { decodeStrings: false, autoClose: false }).catch(() => null)
  const nameOf = (entry: Entry): string =>
    yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
  try {
    members.expect(zip?.entryCount ?? 0, 0)
    const entries = zip && (await Array.fromAsync(zip.eachEntry()).catch(() => null))
    if (!zip || !entries) {
      members.refuse(NO_INDEX)
      await salvageZip(path, members, onProgress)
      return true
    }
    const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0)
    members.expect(0, total)
    if (entries.some((entry) => nameOf(entry) === OFFICE_PART)) return false

    let done = 0
    for (const entry of entries) {
      const name = nameOf(entry)
      const member = name.endsWith('/') ? null : members.begin(name)
      if (!member) continue
      if (!entry.canDecodeFileData()) member.end(entry.isEncrypted() ? LOCKED : OTHER_METHOD)
      else await copy(zip, entry, member, (bytes) => onProgress((done += bytes) / total))
    }
    return true
  } finally {
    zip?.close()
  }
}
