// Names tell which entities belong together, even one never seen: a subnet, a folder or a domain.
import { splitSocket } from './addresses.ts'
import { addressOf } from './aliases.ts'

const IPV4 = /^((\d+\.\d+)\.\d+)\.\d+$/
const DOMAIN = /^(?:.*\.)?([^.]+\.[a-z][^.]*)$/

/** The near family and the wider one, each empty where the name tells none. */
export function familiesOf(type: string, name: string): [near: string, wide: string] {
  const cut = Math.max(name.lastIndexOf('\\'), name.lastIndexOf('/'))
  if (cut > 0) return [name.slice(0, cut + 1), /^(?:[^\\/]*[\\/]){1,3}/.exec(name)![0]]
  const host = addressOf((type === 'socket' && splitSocket(name)?.host) || name)
  const address = IPV4.exec(host)
  if (address) return [address[1], address[2]]
  if (host.includes(':')) return [host.split(':', 4).join(':'), host.split(':', 2).join(':')]
  const domain = DOMAIN.exec(host)
  return domain ? [host.slice(host.indexOf('.') + 1), domain[1]] : ['', '']
}
