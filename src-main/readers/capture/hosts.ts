// Each address of a capture is spelt once.
import ipaddr from 'ipaddr.js'

const MOST_REMEMBERED = 1 << 16

export interface Host {
  readonly name: string
  readonly hash: number
  /** A broadcast or multicast address, which never sends. */
  readonly isGroup: boolean
}

export const int32 = (bytes: Buffer, at: number): number =>
  (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]

const macName = (bytes: Buffer, at: number): string => bytes.toString('hex', at, at + 6).replace(/..(?!$)/g, '$&:')

function remember<Key>(hosts: Map<Key, Host>, key: Key, name: string, isGroup: boolean): Host {
  if (hosts.size === MOST_REMEMBERED) hosts.clear()
  let hash = 0
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193)
  const host = { name, hash: hash >> 2, isGroup }
  hosts.set(key, host)
  return host
}

export class Hosts {
  readonly #ipv4 = new Map<number, Host>()
  readonly #ipv6 = new Map<string, Host>()
  readonly #macs = new Map<number, Host>()

  ipv4(bytes: Buffer, at: number): Host {
    const key = int32(bytes, at)
    return this.#ipv4.get(key) ?? remember(this.#ipv4, key, bytes.subarray(at, at + 4).join('.'), bytes[at] >= 224)
  }

  ipv6(bytes: Buffer, at: number): Host {
    const key = bytes.toString('latin1', at, at + 16)
    return (
      this.#ipv6.get(key) ??
      remember(this.#ipv6, key, ipaddr.fromByteArray([...bytes.subarray(at, at + 16)]).toString(), bytes[at] === 0xff)
    )
  }

  mac(bytes: Buffer, at: number): Host {
    const key = bytes.readUIntBE(at, 6)
    return this.#macs.get(key) ?? remember(this.#macs, key, macName(bytes, at), (bytes[at] & 1) === 1)
  }
}
