// The kept inputs: each file gzipped, under the SHA-256 of the file as it was given.
import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { DAY } from '../network/buckets.ts'
import { isGzip } from '../readers/gzip.ts'
import { syncFolder } from './durable.ts'

const SCRATCH_PREFIX = '.unfinished-'

/** Each is packed by itself in one step of a pool thread, which then seldom waits for this one. Gzip allows that. */
const BLOCK_BYTES = 2 * 2 ** 20
const pack = promisify(gzip)

export interface Copy {
  path: string
  sha256: string
  bytes: number
}

export const keptInput = (workspaceFolder: string, sha256: string): string =>
  join(workspaceFolder, 'inputs', `${sha256}.gz`)

/** A name for a job's unfinished work, on the same disk as where it will end up. */
export const scratchIn = (folder: string): string => join(folder, SCRATCH_PREFIX + randomUUID())

/** Clears up after a power cut. Younger ones may be another program's work in hand. */
export function removeOldScratch(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => name.startsWith(SCRATCH_PREFIX))) {
    const changed = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (changed < Date.now() - DAY) rmSync(join(folder, name), { recursive: true, force: true })
  }
}

/** A gzipped file is copied as it is, so that reading the copy always equals reading the file. */
export async function copyInput(
  file: { path: string; bytes: number },
  path: string,
  { signal, onBytes }: { signal?: AbortSignal; onBytes?: (bytes: number) => void }
): Promise<Copy> {
  const digest = createHash('sha256')
  let bytes = 0
  mkdirSync(dirname(path), { recursive: true })
  await pipeline(
    createReadStream(file.path, { highWaterMark: BLOCK_BYTES, end: Math.max(0, file.bytes - 1) }),
    async function* (blocks: AsyncIterable<Buffer>) {
      let isGzipped: boolean | undefined
      for await (const block of blocks) {
        isGzipped ??= isGzip(block)
        const packed = isGzipped ? block : pack(block, { level: 1, chunkSize: BLOCK_BYTES / 4 })
        digest.update(block)
        bytes += block.length
        yield await packed
        onBytes?.(bytes)
      }
    },
    createWriteStream(path, { flush: true }),
    { signal }
  )
  return { path, sha256: digest.digest('hex'), bytes }
}

/** Call it last in the write that refers to the copy: a power cut then leaves at worst a spare file. */
export function keepInput(workspaceFolder: string, copy: Copy): void {
  const kept = keptInput(workspaceFolder, copy.sha256)
  if (mkdirSync(dirname(kept), { recursive: true })) syncFolder(workspaceFolder)
  renameSync(copy.path, kept)
  syncFolder(dirname(kept))
}
