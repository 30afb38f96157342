// Suricata's EVE log.
import type { JsonKind, JsonObject } from '../json-kinds.ts'
import { deliver, leaseEntry, link, type Entry } from './entry.ts'
import { flowEntry, protocolOf, TCP, type Flow } from './flow.ts'
import { logTimes } from './log-times.ts'
import { isRefusal, OneWayFlows } from './one-way-flows.ts'
import { operationNamed } from './operation-names.ts'

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '')
const numberOf = (value: unknown): number => (typeof value === 'number' ? value : NaN)
const objectOf = (value: unknown): JsonObject => (typeof value === 'object' && value ? (value as JsonObject) : {})
const flagsOf = (value: unknown): number => parseInt(textOf(value), 16) || 0

function dnsEntry(dns: JsonObject, client: string): Entry {
  if (dns.type !== 'query' && dns.type !== 'request') return 'no link'
  const queries: unknown[] = Array.isArray(dns.queries) ? dns.queries : [dns]
  return { links: queries.map((query) => link('host', client, 'resolve', 'domain', textOf(objectOf(query).rrname))) }
}

function entryOf(record: JsonObject, body: JsonObject, oneWay: OneWayFlows): Entry {
  const type = textOf(record.event_type)
  const flow: Flow = {
    source: textOf(record.src_ip),
    sourcePort: numberOf(record.src_port),
    target: textOf(record.dest_ip),
    targetPort: numberOf(record.dest_port),
    protocol: protocolOf(textOf(record.proto)),
    isFromClient: false,
    isRefused: type === 'drop',
    bytes: numberOf(body.bytes_toserver ?? body.bytes),
    isOpening: type.endsWith('flow'),
    note: `Suricata ${type}`
  }
  if (!flow.source) return 'no link'
  const tcp = objectOf(record.tcp)
  if (type === 'flow' && flow.protocol === TCP) {
    const client = flagsOf(tcp.tcp_flags_ts)
    flow.isRefused = isRefusal(client, flagsOf(tcp.tcp_flags_tc))
    flow.isFromClient = flow.isRefused || tcp.syn === true
  } else if (type === 'netflow') return oneWay.entryOf(flow, flagsOf(tcp.tcp_flags), numberOf(record.icmp_type))
  else if (type === 'dns') return dnsEntry(body, flow.source)
  else if (type === 'alert') {
    const note = `${textOf(body.category)}, towards ${flow.target}`
    return { links: [link('host', flow.source, 'alert', 'signature', textOf(body.signature))], details: { note } }
  } else if (type === 'dhcp')
    return leaseEntry(
      body.dhcp_type === 'ack' ? textOf(body.assigned_ip) : '',
      textOf(body.client_mac),
      textOf(body.hostname)
    )
  const name = type === 'modbus' ? textOf(objectOf(body.request).function_code) : ''
  const entry = flowEntry(flow)
  if (!name || typeof entry === 'string') return entry
  const client = entry.links[0].source
  const server = client === flow.source ? flow.target : flow.source
  return { links: [link('host', client, operationNamed('modbus', name), 'host', server)], details: { note: name } }
}

export const suricataJson: JsonKind = {
  format: 'suricata',
  fits: (record) => 'timestamp' in record && 'event_type' in record && ('dest_ip' in record || 'stats' in record),
  open(job) {
    const times = logTimes(job)
    const oneWay = new OneWayFlows()
    return {
      take(record, line) {
        const body = objectOf(record[textOf(record.event_type)])
        // A flow is logged when it has ended or timed out. With a colon in its offset, a time is read the quick way.
        const written = (textOf(body.start) || textOf(record.timestamp)).replace(
          /(?<=:\d\d\.\d+[+-]\d\d)(?=\d\d$)/,
          ':'
        )
        deliver(job, entryOf(record, body, oneWay), times.read(written), line)
      }
    }
  }
}
