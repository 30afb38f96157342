/**
 * Ed25519 keys and signatures, in forms that OpenSSL reads: keys are PEM, and a signature is the
 * 64 bytes that `openssl pkeyutl -verify -rawin` checks against the message as it is.
 */
import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  scryptSync,
  sign,
  verify,
  type KeyObject
} from 'node:crypto'

export const SIGNATURE_BYTES = 64

/** scrypt's N. With r = 8 this is 16 MiB, the most that OpenSSL spends on opening a key file. */
export const KEY_COST = 2 ** 14
const BLOCK_SIZE = 8
/** Makes up in time for the capped memory. */
const ROUNDS = 5

export interface KeyPair {
  publicKey: string
  /** Encrypted PKCS #8. */
  privateKey: string
}

/** One DER value. Nothing in a key file is longer than 255 bytes. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts)
  const length = body.length < 0x80 ? [body.length] : [0x81, body.length]
  return Buffer.concat([Buffer.from([tag, ...length]), body])
}
const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts)
const octets = (bytes: Buffer): Buffer => der(0x04, bytes)
const oid = (hex: string): Buffer => der(0x06, Buffer.from(hex, 'hex'))
function integer(value: number): Buffer {
  const digits = 2 * (Math.floor(value.toString(2).length / 8) + 1)
  return der(0x02, Buffer.from(value.toString(16).padStart(digits, '0'), 'hex'))
}

const PBES2 = oid('2a864886f70d01050d')
const SCRYPT = oid('2b06010401da47040b')
const AES_256_CBC = oid('60864801650304012a')

/** PKCS #8 under scrypt (RFC 7914, section 7), which Node cannot write and Electron cannot read. */
function lockKey(key: KeyObject, passphrase: string, cost: number): string {
  const [salt, iv] = [randomBytes(16), randomBytes(16)]
  const secret = scryptSync(passphrase.normalize(), salt, 32, { N: cost, r: BLOCK_SIZE, p: ROUNDS })
  const cipher = createCipheriv('aes-256-cbc', secret, iv)
  const plain = key.export({ type: 'pkcs8', format: 'der' })
  const derivation = sequence(SCRYPT, sequence(octets(salt), ...[cost, BLOCK_SIZE, ROUNDS].map(integer)))
  const locked = sequence(
    sequence(PBES2, sequence(derivation, sequence(AES_256_CBC, octets(iv)))),
    octets(Buffer.concat([cipher.update(plain), cipher.final()]))
  )
  const lines = locked.toString('base64').replace(/.{1,64}/g, '$&\n')
  return `-----BEGIN ENCRYPTED PRIVATE KEY-----\n${lines}-----END ENCRYPTED PRIVATE KEY-----\n`
}

/** The contents of the plain DER values, in order, with all sequences opened. */
function leavesOf(bytes: Buffer): Buffer[] {
  const leaves: Buffer[] = []
  for (let at = 0; at < bytes.length;) {
    const start = at + (bytes[at + 1] === 0x81 ? 3 : 2)
    const end = bytes[at] === 0x30 ? start : start + bytes[start - 1]
    if (end > start) leaves.push(bytes.subarray(start, end))
    at = end
  }
  return leaves
}

const MOST_ROUNDS = 16

/** Undoes `lockKey`. Any other form is left to the library. */
function openKey(pem: string, passphrase: string): KeyObject {
  const locked = Buffer.from(pem.replace(/-----[A-Z ]+-----/g, ''), 'base64')
  if (!locked.includes(SCRYPT) || !locked.includes(AES_256_CBC)) return createPrivateKey({ key: pem, passphrase })
  const [, , salt, cost, blockSize, rounds, , iv, sealed] = leavesOf(locked)
  const [N, r, p] = [cost, blockSize, rounds].map((bytes) => bytes.readUIntBE(0, bytes.length))
  if (p > MOST_ROUNDS) throw new RangeError('The key would take too long to open.')
  const decipher = createDecipheriv('aes-256-cbc', scryptSync(passphrase, salt, 32, { N, r, p }), iv)
  const key = Buffer.concat([decipher.update(sealed), decipher.final()])
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' })
}

export function makeKeyPair(passphrase: string, cost = KEY_COST): KeyPair {
  const { privateKey } = generateKeyPairSync('ed25519')
  return { publicKey: publicKeyOf(privateKey), privateKey: lockKey(privateKey, passphrase, cost) }
}

function ed25519(read: () => KeyObject): KeyObject | undefined {
  try {
    const key = read()
    return key.asymmetricKeyType === 'ed25519' ? key : undefined
  } catch {
    return undefined
  }
}

/** Undefined for a wrong passphrase, or for anything but an Ed25519 private key. */
export function unlockKey(privateKey: string, passphrase: string): KeyObject | undefined {
  return ed25519(() => openKey(privateKey, passphrase.normalize()))
}

export function publicKeyOf(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ type: 'spki', format: 'pem' }).toString()
}

/**
 * The SHA-256 of the key's DER in 64 hex digits, as `openssl pkey -pubin -outform DER | sha256sum`
 * prints it. The key must be valid: check a signature with it first.
 */
export function fingerprintOf(publicKey: string): string {
  const bytes = createPublicKey(publicKey).export({ type: 'spki', format: 'der' })
  return createHash('sha256').update(bytes).digest('hex')
}

export function signBytes(message: Uint8Array, privateKey: KeyObject): Buffer {
  return sign(null, message, privateKey)
}

/** False, too, for anything but an Ed25519 key. */
export function verifyBytes(message: Uint8Array, signature: Uint8Array, publicKey: string): boolean {
  const key = ed25519(() => createPublicKey(publicKey))
  return key !== undefined && verify(null, message, key, signature)
}
