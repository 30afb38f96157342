// Firewall messages made of named values: CEF, LEEF and each maker's key=value.
import { link, logonEntry, type Entry } from './entry.ts'
import { DENIAL, flowEntry, portOf, protocolOf } from './flow.ts'

/** By key in lower case. `heading` holds the words before the first pair. */
export type Pairs = Map<string, string>

const PAIR = /(?<![\w.-])([\w.-]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g
const CEF = /CEF: ?\d\|(?:(?:[^|\\]|\\.)*\|){4}((?:[^|\\]|\\.)*)\|[^|]*\|/
const LEEF = /LEEF:([12])\.0\|(?:[^|]*\|){3}([^|]*)\|(?:(?:0?x([\da-f]{2})|([^|]?))\|)?/i

/** Here a value runs up to the next key, and may hold spaces. */
function spacedPairs(heading: string, text: string): Pairs {
  const parts = text.split(/(?:^|\s)([\w.]+)=/)
  const pairs = new Map([['heading', heading]])
  for (let at = 1; at < parts.length; at += 2)
    pairs.set(parts[at].toLowerCase(), parts[at + 1].trim().replace(/\\([\\=|])/g, '$1'))
  return pairs
}

export function pairsIn(message: string): Pairs {
  const cef = CEF.exec(message)
  if (cef) return spacedPairs(cef[1], message.slice(cef.index + cef[0].length))
  const leef = LEEF.exec(message)
  if (leef) {
    const separator = leef[3] ? String.fromCharCode(parseInt(leef[3], 16)) : leef[4] || '#011'
    return spacedPairs(leef[2], message.slice(leef.index + leef[0].length).replaceAll(separator, '\t'))
  }
  const pairs: Pairs = new Map()
  for (let pair; (pair = PAIR.exec(message));) {
    if (pairs.size === 0) pairs.set('heading', message.slice(0, pair.index))
    const key = pair[1].toLowerCase()
    // An ICMP error goes on to quote the packet that caused it.
    if (!pairs.has(key)) pairs.set(key, pair.at(2) ?? pair[3])
  }
  return pairs
}

const KEYS = {
  source: ['src', 'srcip', 'src_ip', 'source-address', 'c6a2', 'srcv6', 'shost'],
  target: ['dst', 'dstip', 'dst_ip', 'destination-address', 'c6a3', 'dstv6', 'dhost'],
  sourcePort: ['spt', 'srcport', 'src_port', 'sport', 's_port', 'source-port'],
  targetPort: ['dpt', 'dstport', 'dst_port', 'dport', 'destination-port', 'service'],
  protocol: ['proto', 'protocol', 'protocol-id'],
  action: ['act', 'action', 'fw_action', 'log_subtype', 'status', 'outcome', 'disposition'],
  bytes: ['sentbyte', 'sent_bytes', 'bytes_sent', 'sent', 'in', 'srcbytes', 'bytes-from-client'],
  user: ['duser', 'suser', 'user', 'usrname', 'user_name', 'usr'],
  device: ['devname', 'dvchost', 'dvc', 'device_name', 'fw'],
  signature: ['attack', 'signature_msg', 'attack-name'],
  time: ['rt', 'devtime', 'eventtime', 'timestamp', 'start']
}

function valueOf(pairs: Pairs, keys: string[]): string {
  for (const key of keys) {
    const value = pairs.get(key)
    if (value && value !== 'NA' && value !== 'N/A') return value
  }
  return ''
}

/** The message's own time as written, or nothing. */
export function timeIn(pairs: Pairs): string {
  const [date, time = ''] = [pairs.get('date'), pairs.get('time')]
  const zone = pairs.get('tz') ?? pairs.get('timezone') ?? ''
  // An abbreviation may name several zones.
  const offset = /^(?:[+-]\d|UTC$|GMT$)/.test(zone) ? ` ${zone}` : ''
  return valueOf(pairs, KEYS.time) || (date ? `${date} ${time}${offset}` : time)
}

/** SonicWall writes `address:port:interface`. */
function endOf(address: string, port: string): [host: string, port: number] {
  const parts = /^(\d+\.\d+\.\d+\.\d+):(\d*)/.exec(address)
  return parts ? [parts[1], portOf(parts[2])] : [address, portOf(port)]
}

export function pairsEntry(pairs: Pairs, message: string, sender: string): Entry {
  const value = (name: keyof typeof KEYS): string => valueOf(pairs, KEYS[name])
  const host = value('device') || sender
  const [source, sourcePort] = endOf(value('source'), value('sourcePort'))
  const [target, targetPort] = endOf(value('target'), value('targetPort'))
  const action = value('action')
  const heading = pairs.get('heading') ?? ''
  const words = `${heading} ${action} ${pairs.get('status') ?? ''} ${pairs.get('outcome') ?? ''} ${pairs.get('msg') ?? ''}`
  if (value('user') && /\blog[io]n\b/i.test(words)) {
    const hasFailed = /fail|invalid|incorrect/i.test(words) || DENIAL.test(words)
    return logonEntry({ host, user: value('user'), client: source, hasFailed }, action || 'login')
  }
  if (value('user') && pairs.has('cfgpath'))
    return {
      links: [link('user', value('user'), 'configure', 'host', host)],
      details: { host, note: pairs.get('msg') }
    }
  if (!source || !target) return 'no link'
  const protocol = protocolOf(value('protocol').split('/')[0] || (targetPort >= 0 ? 'tcp' : ''))
  const isUnanswered = action === 'timeout' && pairs.get('rcvdpkt') === '0' && protocol === protocolOf('tcp')
  const isRefused = isUnanswered || DENIAL.test(action || words)
  // iptables logs single packets, which may be replies. The others log sessions.
  const isPacket = pairs.has('ttl') && pairs.has('len')
  const isFromClient = isPacket ? / SYN /.test(message) && !/ ACK /.test(message) : !isRefused
  const bytes = isPacket ? NaN : Number(value('bytes') || NaN)
  const entry = flowEntry({
    source,
    sourcePort,
    target,
    targetPort,
    protocol,
    isRefused,
    isFromClient,
    bytes,
    note: action
  })
  if (!value('signature')) return entry
  const alert = link('host', source, 'alert', 'signature', value('signature'))
  return typeof entry === 'string' ? { links: [alert] } : { ...entry, links: [...entry.links, alert] }
}
