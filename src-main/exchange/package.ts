// The .plpkg file: a line that names the format, a line of JSON, a .plnet, and a signature of all that precedes it.
import type { KeyObject } from 'node:crypto'
import * as z from 'zod'
import { InputError } from '#shared/errors.ts'
import type { Label, Signer } from '#shared/packages.ts'
import type { Network } from '../network/network.ts'
import { decodeNetwork, encodeNetwork } from './plnet.ts'
import { fingerprintOf, publicKeyOf, SIGNATURE_BYTES, signBytes, verifyBytes } from './signing.ts'

const OPENING = 'plumbline-package '
const PACKAGE_VERSION = 1
const MOST_HEADER_BYTES = 2 ** 16

const name = z.string().min(1).max(200)
const time = z.number().min(-8.64e15).max(8.64e15)
const keyed = z.object({ publicKey: z.string().startsWith('-----BEGIN PUBLIC KEY-----') })
const header = z.object({
  vendor: name,
  product: name,
  version: name,
  notes: z.string().max(2000),
  period: z.object({ from: time, until: time }).nullable(),
  anonymised: z.boolean(),
  signedAt: time
})

export const isPackage = (head: Uint8Array): boolean =>
  Buffer.from(head.subarray(0, OPENING.length)).toString('latin1') === OPENING

/** `network` is from `outgoing`. */
export function encodePackage(
  network: Network,
  { vendor, product, version, notes, anonymised, signedAt }: Label & Pick<Signer, 'anonymised' | 'signedAt'>,
  key: KeyObject
): Buffer {
  const { period } = network.exposure
  const fields = { vendor, product, version, notes, period, anonymised, signedAt, publicKey: publicKeyOf(key) }
  const lines = `${OPENING}${PACKAGE_VERSION}\n${JSON.stringify(fields)}\n`
  const message = Buffer.concat([Buffer.from(lines), encodeNetwork(network)])
  return Buffer.concat([message, signBytes(message, key)])
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** Refuses an altered package, before anything of it is unpacked. Whether to trust the signer is the caller's to say. */
export function verifyPackage(bytes: Uint8Array, file: string): { signer: Signer; network: Network } {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const message = whole.subarray(0, -SIGNATURE_BYTES)
  const start = message.subarray(0, MOST_HEADER_BYTES)
  const second = start.indexOf('\n') + 1
  const third = start.indexOf('\n', second) + 1
  const fields = parsed(start.toString('utf8', second, third))
  const publicKey = keyed.safeParse(fields).data?.publicKey
  if (!publicKey || !verifyBytes(message, whole.subarray(-SIGNATURE_BYTES), publicKey))
    throw new InputError({
      file,
      place: publicKey ? 'signature' : 'header',
      cause: 'The package was altered or cut off after it was signed.',
      remedy: 'Do not use it. Copy it again, or ask the vendor for a new one.'
    })

  const label = header.safeParse(fields).data
  if (!label || start.toString('latin1', 0, second) !== `${OPENING}${PACKAGE_VERSION}\n`)
    throw new InputError({
      file,
      place: 'header',
      cause: `The package is not in format ${PACKAGE_VERSION}, which this Plumbline reads.`,
      remedy: 'Install a newer Plumbline, or ask the vendor for another package.'
    })
  return {
    signer: { ...label, fingerprint: fingerprintOf(publicKey) },
    network: decodeNetwork(message.subarray(third), file)
  }
}

/** Numbers in a version count by value, so 1.10 follows 1.9, and 2.0-rc1 precedes 2.0. Of equal versions, the later signed is newer. */
export function isOlder(one: Signer, other: Signer): boolean {
  const [[a, aTag], [b, bTag]] = [one, other].map(({ version }) =>
    version.replace(/^v(?=\d)/i, '').split(/(?<=\d)[-. ]?(?=alpha|beta|rc|pre)/i, 2)
  )
  const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' })
  return (compare(a, b) || Number(!aTag) - Number(!bTag) || compare(aTag, bTag) || one.signedAt - other.signedAt) < 0
}
