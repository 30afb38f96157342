// Zeek's logs, as TSV or JSON. A log is told by its fields, since JSON does not name it.
import type { JsonKind, JsonObject } from '../json-kinds.ts'
import type { Reader, ReadJob } from '../reader.ts'
import { headText, linesOf } from '../text.ts'
import type { TimeColumn } from '../time-column.ts'
import { deliver, leaseEntry, link, logonEntry, type Entry } from './entry.ts'
import { flowEntry, portOf, protocolOf, TCP, UDP } from './flow.ts'
import { logTimes, sinceEpoch } from './log-times.ts'
import { operationNamed } from './operation-names.ts'

/** A field's value, or nothing if it is absent or unset. */
type Fields = (name: string) => string

/** The client's request was rejected, or it had no answer. */
const REFUSED = new Set(['S0', 'REJ', 'RSTOS0', 'SH'])

function connectionEntry(field: Fields, source: string, target: string): Entry {
  const state = field('conn_state')
  const named = protocolOf(field('proto') || 'tcp')
  const protocol = Number.isNaN(named) ? protocolOf(field('ip_proto')) : named
  const isRefused = protocol === TCP && REFUSED.has(state)
  // Without a handshake, Zeek takes whoever spoke first for the client.
  const isFromClient =
    !state || isRefused || (protocol !== UDP && /^\^?[Sh]/.test(field('history') || (state === 'OTH' ? '' : 'S')))
  return flowEntry({
    source,
    sourcePort: portOf(field('id.orig_p')),
    target,
    targetPort: portOf(field('id.resp_p')),
    protocol,
    isRefused,
    isFromClient,
    bytes: Number(field('orig_bytes') || NaN),
    isOpening: state !== '',
    note: state ? `Zeek ${state}` : undefined
  })
}

function entryOf(field: Fields): Entry {
  const [source, target] = [field('id.orig_h'), field('id.resp_h')]
  if (source && field('conn_state')) return connectionEntry(field, source, target)
  if (field('mac')) return leaseEntry(field('assigned_addr') || field('assigned_ip'), field('mac'), field('host_name'))
  if (!source && !target) return 'no link'
  const query = field('query')
  if (query && field('trans_id')) return { links: [link('host', source, 'resolve', 'domain', query)] }
  const [modbus, dnp3] = [field('func'), field('fc_request') || field('fc_reply').replace(/^RESPONSE$/, '')]
  if (modbus || dnp3) {
    const relation = operationNamed(modbus ? 'modbus' : 'dnp3', modbus || dnp3)
    const [from, to] = relation === 'dnp3_report' ? [target, source] : [source, target]
    return { links: [link('host', from, relation, 'host', to)], details: { note: modbus || dnp3 } }
  }
  const result = field('auth_success') || field('success')
  if (result && !field('request_type'))
    return logonEntry({ host: target, user: field('username'), client: source, hasFailed: /^f/i.test(result) }, 'Zeek')
  const notice = field('note')
  if (notice) return { links: [link('host', source, 'alert', 'signature', notice)], details: { note: field('msg') } }
  return connectionEntry(field, source, target)
}

function take(job: ReadJob, times: TimeColumn, field: Fields, line: number): void {
  const written = field('ts')
  const count = written ? Number(written) : NaN
  deliver(job, entryOf(field), Number.isNaN(count) ? times.read(written) : sinceEpoch(count), line)
}

const FLAT_NAMES = new Map(['orig_h', 'orig_p', 'resp_h', 'resp_p'].map((name) => [`id.${name}`, `id_${name}`]))

function jsonField(record: JsonObject, name: string): string {
  const flat = FLAT_NAMES.get(name)
  const value = record[name] ?? (flat && (record[flat] ?? (record.id as JsonObject | undefined)?.[name.slice(3)]))
  return typeof value === 'string'
    ? value
    : typeof value === 'number' || typeof value === 'boolean'
      ? String(value)
      : ''
}

export const zeekJson: JsonKind = {
  format: 'zeek',
  fits: (record) => 'ts' in record && (jsonField(record, 'id.orig_h') !== '' || 'uids' in record),
  open(job) {
    const times = logTimes(job)
    return { take: (record, line) => take(job, times, (name) => jsonField(record, name), line) }
  }
}

const unescaped = (text: string): string =>
  text.includes('\\x')
    ? text.replace(/(?:\\x[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('\\x', ''), 'hex').toString())
    : text

/** Logs that were joined each bring their own header. */
async function readTsv(job: ReadJob): Promise<void> {
  const times = logTimes(job)
  const marks = { separator: '\t', unset_field: '-', empty_field: '(empty)' }
  let columns = new Map<string, number>()
  let [line, width] = [0, 0]
  let cells: string[] = []
  const field: Fields = (name) => {
    const value = cells[columns.get(name) ?? width] ?? ''
    return value === marks.unset_field || value === marks.empty_field ? '' : unescaped(value)
  }
  for await (const { lines, isEnd } of linesOf(job.input, true)) {
    if (isEnd && job.input.isCutOff) return job.tally.skip('truncated', `line ${line + 1}`)
    for (const text of lines) {
      line++
      if (text.startsWith('#')) {
        const [, word, rest] = /^#(\w+).(.+)/.exec(text) ?? []
        if (word === 'separator' || word === 'unset_field' || word === 'empty_field')
          marks[word] = unescaped(rest.trim())
        if (word !== 'fields') continue
        const names = rest.trimEnd().split(marks.separator)
        columns = new Map(names.map((name, column) => [name.replace(/^id_/, 'id.'), column]))
        width = names.length
      } else if (text.trim()) {
        cells = text.trimEnd().split(marks.separator)
        if (cells.length === width) take(job, times, field, line)
        else
          job.tally.skip(
            cells.length > width ? 'too many fields' : isEnd ? 'truncated' : 'too few fields',
            `line ${line}`
          )
      }
    }
  }
}

export const zeekReader: Reader = {
  recognises: (head) => /^#separator \S|^#fields\tts\t/m.test(headText(head).slice(0, 4096)),

  async read(job) {
    await readTsv(job)
    return { format: 'zeek', kind: 'events' }
  }
}
