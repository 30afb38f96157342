// The kept inputs: each file gzipped, under the SHA-256 of the file as it was given.
import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { PassThrough } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { DAY } from '../network/buckets.ts'
import { syncFolder } from './durable.ts'

const SCRATCH_PREFIX = '.unfinished-'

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
  file: string,
  path: string,
  { isGzipped, onBytes }: { isGzipped: boolean; onBytes: (bytes: number) => void }
): Promise<Copy> {
  const digest = createHash('sha256')
  let bytes = 0
  mkdirSync(dirname(path), { recursive: true })
  await pipeline(
    createReadStream(file, { highWaterMark: 2 ** 20 }),
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        digest.update(chunk)
        onBytes((bytes += chunk.length))
        yield chunk
      }
    },
    isGzipped ? new PassThrough() : createGzip({ level: 3, chunkSize: 2 ** 18 }),
    createWriteStream(path, { flush: true })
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
