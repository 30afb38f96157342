// What a person names: a file, or a folder with all the files in it.
import type { BigIntStats } from 'node:fs'
import { open, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { isPackage } from '../../exchange/package.ts'
import { isPlnet } from '../../exchange/plnet.ts'
import { checkFileCount } from '../../readers/archives/limits.ts'
import { isLitter } from '../../readers/archives/litter.ts'
import type { PlainFile } from '../../readers/archives/unpack.ts'
import { refusalOf } from '../../readers/input.ts'

const HEAD_BYTES = 4096

export interface InputFile extends PlainFile {
  /** The same for any two paths to one file. */
  identity: string
  /** A learned network: a .plnet, alone or in a package. */
  isPlnet: boolean
  isPackage?: boolean
  /** For a folder, its files at any depth. */
  contents?: InputFile[]
}

export const identityOf = ({ dev, ino }: { dev: bigint; ino: bigint }): string => `${dev}:${ino}`

const inputOf = (path: string, shownAs: string, stats: BigIntStats | null): InputFile => ({
  path,
  shownAs,
  bytes: Number(stats?.size ?? 0),
  identity: stats ? identityOf(stats) : path,
  isPlnet: false
})

/** What cannot be opened is listed too, for the reader to name its fault. `seen` ends a loop of links. */
async function collect(folder: string, root: string, seen: Set<string>, found: InputFile[]): Promise<void> {
  const names = await readdir(folder).catch(() => void found.push(inputOf(folder, folder, null)))
  for (const name of (names ?? []).sort()) {
    if (isLitter(name)) continue
    const path = join(folder, name)
    const stats = await stat(path, { bigint: true }).catch(() => null)
    if (!stats?.isDirectory()) checkFileCount(root, found.push(inputOf(path, path, stats)))
    else if (!seen.has(identityOf(stats))) await collect(path, root, seen.add(identityOf(stats)), found)
  }
}

async function headOf(path: string): Promise<Buffer> {
  const handle = await open(path)
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES)).finally(() => handle.close())
  return buffer.subarray(0, bytesRead)
}

export async function openInput(path: string, shownAs = path): Promise<InputFile> {
  const stats = await stat(path, { bigint: true }).catch((error: unknown) => {
    throw refusalOf(shownAs, error)
  })
  const input = inputOf(path, shownAs, stats)
  if (stats.isFile()) {
    const head = await headOf(path).catch(() => new Uint8Array())
    return { ...input, isPlnet: isPlnet(head) || isPackage(head), isPackage: isPackage(head) }
  }
  if (!stats.isDirectory()) return input
  const contents: InputFile[] = []
  await collect(path, path, new Set([input.identity]), contents)
  return { ...input, contents, bytes: contents.reduce((sum, { bytes }) => sum + bytes, 0) }
}

export async function openInputs(paths: string[]): Promise<InputFile[]> {
  const inputs: InputFile[] = []
  for (const path of paths) inputs.push(await openInput(path))
  return inputs
}
