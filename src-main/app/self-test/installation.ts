// The folder of an installed release, and the checksums of its files.
import { createHash } from 'node:crypto'
import { createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'

export const RELEASE_FILES = {
  about: 'README.txt',
  checksums: 'SHA256SUMS',
  components: 'components.cdx.json',
  notices: 'LICENSES.txt'
}

export const WINDOW_PROGRAM = { linux: 'plumbline-desktop', win32: 'plumbline-desktop.exe' }

/** A release keeps the built code in resources/app/out/main. A clone or an npm install has no such folder. */
export function installationFolder(): string | undefined {
  const folder = join(import.meta.dirname, '../../../..')
  return join(folder, 'resources/app/out/main') === import.meta.dirname ? folder : undefined
}

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort()

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash)
  return hash.digest('hex')
}

/** As `sha256sum` writes and checks them. */
export async function checksumsOf(folder: string, names: string[]): Promise<string> {
  let lines = ''
  for (const name of names) lines += `${await sha256Of(join(folder, name))}  ${name}\n`
  return lines
}

/** Throws unless the folder holds the listed files, unchanged, and no others. */
export async function checkFiles(folder: string): Promise<string> {
  const list = join(folder, RELEASE_FILES.checksums)
  const lines = readFileSync(list, 'utf8').trimEnd().split('\n')
  const listed = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]))
  const faults = filesIn(folder)
    .filter((name) => !listed.has(name) && name !== RELEASE_FILES.checksums)
    .map((name) => `${name} was added`)
  for (const [name, hash] of listed) {
    if (!existsSync(join(folder, name))) faults.push(`${name} is missing`)
    else if ((await sha256Of(join(folder, name))) !== hash) faults.push(`${name} was altered`)
  }
  if (faults.length) {
    const more = faults.length > 10 ? `, and ${faults.length - 10} more` : ''
    throw new Error(`${faults.slice(0, 10).join(', ')}${more}. Install Plumbline again.`)
  }
  return `${listed.size} files match ${RELEASE_FILES.checksums}, whose own SHA-256 is ${await sha256Of(list)}`
}
