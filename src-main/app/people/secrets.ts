// Passphrases and recovery codes are kept only as salted scrypt hashes (RFC 7914), each with the cost it was made at.
import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto'

const BLOCK_SIZE = 8
const MOST_MEMORY = 2 ** 29
/** No I, L, O or U, which are misread on paper. */
const CODE_SIGNS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ'

const derive = (secret: string, salt: Buffer, cost: number): Promise<Buffer> =>
  new Promise((resolve, reject) =>
    // Keyboards differ in how they compose an accented letter.
    scrypt(secret.normalize('NFKC'), salt, 32, { N: cost, r: BLOCK_SIZE, p: 1, maxmem: MOST_MEMORY }, (error, key) =>
      error ? reject(error) : resolve(key)
    )
  )

export async function hashSecret(secret: string, cost: number): Promise<string> {
  const salt = randomBytes(16)
  return ['scrypt', cost, salt.toString('hex'), (await derive(secret, salt, cost)).toString('hex')].join(':')
}

export async function isSecret(secret: string, hash: string): Promise<boolean> {
  const [, cost, salt, key] = hash.split(':')
  return timingSafeEqual(await derive(secret, Buffer.from(salt, 'hex'), Number(cost)), Buffer.from(key, 'hex'))
}

/** A code as it was made, however it was copied from paper. */
export const plainCode = (typed: string): string =>
  typed
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1')

/** 125 random bits, in five groups. */
export async function newRecoveryCode(cost: number): Promise<{ code: string; hash: string }> {
  const group = (): string => Array.from({ length: 5 }, () => CODE_SIGNS[randomInt(CODE_SIGNS.length)]).join('')
  const code = Array.from({ length: 5 }, group).join('-')
  return { code, hash: await hashSecret(plainCode(code), cost) }
}
