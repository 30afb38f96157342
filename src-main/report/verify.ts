// Checks a report's folder against its signed manifest.
import { createHash, hash } from 'node:crypto'
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import type { Inspection, Signer } from '#shared/verification.ts'
import { fingerprintOf, verifyBytes } from '../exchange/signing.ts'
import { MANIFEST, MANIFEST_VERSION, manifestSchema, SIGNATURE, type Manifest } from './manifest.ts'

/** A real one has 3 kB. */
const LARGEST_MANIFEST = 2 ** 20

export interface SignedManifest {
  manifest: Manifest
  sha256: string
  /** Null if the signature does not fit. */
  signer: Signer | null
}

export async function sha256Of(blocks: AsyncIterable<Uint8Array>): Promise<string> {
  const digest = createHash('sha256')
  for await (const block of blocks) digest.update(block)
  return digest.digest('hex')
}

/** Null for anything but a manifest. */
export function readManifest(bytes: Uint8Array, signature: Uint8Array): SignedManifest | null {
  let manifest: Manifest
  try {
    manifest = manifestSchema.parse(JSON.parse(Buffer.from(bytes).toString()))
  } catch {
    return null
  }
  const { site, createdBy, publicKey } = manifest
  const signer = verifyBytes(bytes, signature, publicKey)
    ? { name: `${createdBy}, ${site.name}`, fingerprint: fingerprintOf(publicKey) }
    : null
  return { manifest, signer, sha256: hash('sha256', bytes) }
}

export const isReport = (folder: string): boolean =>
  readdirSync(folder).some((name) => [MANIFEST, SIGNATURE, 'report.pdf'].includes(name))

/** `signed` is null unless the manifest can be relied on. */
export async function verifyReport(folder: string): Promise<Inspection & { signed: SignedManifest | null }> {
  const entries = readdirSync(folder, { withFileTypes: true })
  const files = new Set(entries.filter((entry) => entry.isFile()).map(({ name }) => name))
  const sizeOf = (name: string): number => statSync(join(folder, name)).size
  const small = (name: string): Uint8Array =>
    files.has(name) && sizeOf(name) <= LARGEST_MANIFEST ? readFileSync(join(folder, name)) : new Uint8Array()
  const altered = [MANIFEST, SIGNATURE].filter((name) => !files.has(name)).map((name) => `${name} is missing.`)
  const read = readManifest(small(MANIFEST), small(SIGNATURE))
  if (!read) {
    if (files.has(MANIFEST)) altered.push(`${MANIFEST} has been changed: it is not a report's manifest.`)
    return { kind: 'report', checked: [], altered, signer: null, signed: null }
  }

  const { manifest, signer } = read
  if (signer && manifest.version > MANIFEST_VERSION)
    throw new InputError({
      file: folder,
      cause: `It was written by a newer Plumbline, in report format ${manifest.version}.`,
      remedy: 'Verify it with the newer Plumbline, or with openssl and sha256sum.'
    })
  if (!signer && files.has(SIGNATURE))
    altered.push(`${MANIFEST} or ${SIGNATURE} has been changed: the signature does not fit.`)
  for (const { name, bytes, sha256 } of manifest.files) {
    if (!files.has(name)) altered.push(`${name} is missing.`)
    else if (sizeOf(name) !== bytes || (await sha256Of(createReadStream(join(folder, name)))) !== sha256)
      altered.push(`${name} has been changed.`)
  }
  const listed = new Set([MANIFEST, SIGNATURE, ...manifest.files.map(({ name }) => name)])
  for (const { name } of entries) if (!listed.has(name)) altered.push(`${name} has been added.`)

  const { number, createdAt, predecessor, log } = manifest
  const checked = [
    `Report ${number}, made ${createdAt}: ${counted(manifest.files.length, 'file')} under manifest ${read.sha256}.`,
    predecessor
      ? `It follows report ${predecessor.number}, with manifest ${predecessor.manifest}.`
      : "It is the site's first.",
    `It covers the audit log to entry ${log.entries}, with head hash ${log.head}.`
  ]
  if (predecessor && signer && predecessor.fingerprint !== signer.fingerprint)
    checked.push(`The site key has been replaced since that report, which was signed with ${predecessor.fingerprint}.`)
  return { kind: 'report', checked: altered.length ? [] : checked, altered, signer, signed: signer && read }
}
