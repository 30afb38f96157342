// Compares the industrial decoders with tshark, packet by packet: node test/bench/compare-tshark.ts FOLDER…
// Both get the same payloads. tshark finds the messages and their codes, and the rules here sort those into operations.
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { decodeGoose, protocolOf, protocolOn } from '../../src-main/readers/capture/protocols/protocols.ts'

const FIELDS =
  `frame.number frame.protocols tcp.stream tcp.srcport tcp.dstport tcp.seq tcp.payload udp.stream udp.srcport
  udp.dstport udp.payload modbus.func_code modbus.diagnostic_code dnp3.al.func dnp3.al.obj iec60870_asdu.typeid
  iec60870_asdu.causetx iec60870_104.type s7comm.param.func s7comm.param.userdata.type s7comm.param.userdata.funcgroup
  s7comm.param.userdata.subfunc s7comm.param.pistart.servicename mms.confirmedServiceRequest mms.confirmedServiceResponse
  mms.unconfirmedService enip.command cip.service cip.class cip.pccc.fnc.code_0f cip.pccc.tns.code
  bacapp.confirmed_service bacapp.unconfirmed_service opcua.servicenodeid.numeric`.split(/\s+/)

/** The kind whose list holds the code. */
const sorted = (code, lists, otherwise = 'diagnostics') =>
  Object.keys(lists).find((kind) => lists[kind].includes(code)) ?? otherwise
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index)

/** By tshark's name for a protocol: ours, and the kinds of operation in a packet. A reply takes `flow.asked`. */
const RULES = {
  modbus: [
    'modbus',
    (codes, flow, fromClient) =>
      codes('modbus.func_code').map((code) => {
        if (code === 8 && fromClient) flow.asked = sorted(codes('modbus.diagnostic_code')[0], { control: [1, 3, 4] })
        if (code === 8) return flow.asked ?? 'diagnostics'
        const lists = { read: [1, 2, 3, 4, 20, 24], write: [5, 6, 15, 16, 21, 22, 23], download: [9, 13, 18, 125, 126] }
        return sorted(code, lists)
      })
  ],
  dnp3: [
    'dnp3',
    (codes, flow) =>
      codes('dnp3.al.func').map((code) => {
        if (code === 129) return flow.asked ?? 'read'
        const ofFile = codes('dnp3.al.obj')[0] >> 8 === 70 && { 1: 'upload', 2: 'download' }[code]
        const lists = { read: [1], write: [2, 22], control: range(3, 18), download: [19, 27, 31], report: [130] }
        const kind = ofFile || sorted(code, { ...lists, session: [0, 20, 21, 23, 24, 32, 33, 131] })
        if (code > 0 && code < 32) flow.asked = kind
        return kind
      })
  ],
  iec60870_104: [
    'iec104',
    (codes) => [
      ...codes('iec60870_104.type').flatMap((type) => (type === 0 ? [] : ['session'])),
      ...codes('iec60870_asdu.typeid').map((type, index) => {
        const cause = codes('iec60870_asdu.causetx')[index]
        if (type <= 41 || type === 70) return cause === 5 || (cause >= 20 && cause <= 41) ? 'read' : 'report'
        const write = [...range(48, 51), ...range(61, 64), 103, ...range(110, 113)]
        return sorted(type, {
          control: [45, 46, 47, 58, 59, 60, 105],
          write,
          read: [100, 101, 102],
          session: [104, 107]
        })
      })
    ]
  ],
  s7comm: [
    's7',
    (codes, flow, fromClient, text) => [
      ...codes('s7comm.param.func').map((code) => {
        if (code === 0x28 && fromClient)
          flow.asked = /_INSE|_DELE/.test(text('s7comm.param.pistart.servicename')) ? 'download' : 'control'
        if (code === 0x28) return flow.asked
        const lists = { session: [0xf0], read: [4], write: [5], control: [0x29] }
        return sorted(code, { ...lists, download: range(0x1a, 0x1c), upload: range(0x1d, 0x1f) })
      }),
      ...codes('s7comm.param.userdata.funcgroup').map((group, index) => {
        if (group === 6) return 'write'
        if (codes('s7comm.param.userdata.type')[index] === 0) return 'report'
        return sorted(group * 100 + codes('s7comm.param.userdata.subfunc')[index], {
          read: [...range(201, 208), 419, 701, 703],
          write: [108, 702, 704],
          control: [...range(109, 112), 407, 408, 411],
          session: [402, 501]
        })
      })
    ]
  ],
  mms: [
    'mms',
    (codes) => [
      ...codes('mms.unconfirmedService').map(() => 'report'),
      ...[...codes('mms.confirmedServiceRequest'), ...codes('mms.confirmedServiceResponse')].map((code) =>
        sorted(code, { read: [0, 1, 2, 4, 6, 12, 37, 77], write: [5], session: [11, 13], upload: [72, 73, 74] })
      )
    ]
  ],
  enip: [
    'enip',
    (codes, flow, fromClient) => [
      ...codes('enip.command').flatMap((code) => sorted(code, { read: [4, 0x63, 0x64], session: [0x65, 0x66] }, [])),
      ...codes('cip.pccc.tns.code').map((transaction, index) => {
        if (!fromClient) return flow[transaction] ?? 'session'
        const lists = { read: [0x68, 0xa2, 0xa3], write: [0x67, 0xaa, 0xab], control: [0x80] }
        return (flow[transaction] = sorted(codes('cip.pccc.fnc.code_0f')[index], lists))
      }),
      ...codes('cip.service').flatMap((byte) => {
        const code = byte & 0x7f
        const isToManager = codes('cip.class').includes(6)
        if (code === 0x0a || (code === 0x52 && isToManager) || (code === 0x4b && codes('cip.class').includes(0x67)))
          return []
        if (code === 0x4e && isToManager) return 'session'
        const lists = { read: [1, 3, 0x0e, 0x4c, 0x52, 0x55], write: [2, 4, 8, 9, 0x10, 0x4d, 0x4e, 0x53] }
        return sorted(code, { ...lists, control: [5, 6, 7], session: [0x54, 0x5b] })
      })
    ]
  ],
  cipio: ['enip', () => ['report']],
  bvlc: [
    'bacnet',
    (codes) => [
      ...codes('bacapp.unconfirmed_service').map((code) =>
        sorted(code, { report: [0, 1, 2, 3, 5], read: [7, 8], write: [6, 9, 10] })
      ),
      ...codes('bacapp.confirmed_service').map((code) => {
        const lists = { read: [3, 4, 5, 12, 14, 26, 28, 29], write: [8, 9, 10, 11, 15, 16], control: [0, 17, 20, 27] }
        return sorted(code, { ...lists, download: [7], upload: [6], report: [1, 2, 19] })
      })
    ]
  ],
  opcua: [
    'opcua',
    (codes) =>
      codes('opcua.servicenodeid.numeric').map((node) => {
        const lists = { write: [...range(488, 509), 673, 676, 700, 703], control: [712, 715], read: range(527, 850) }
        return sorted(node, lists, 'session')
      })
  ],
  goose: ['goose', () => ['report']]
}

function packetsOf(file, ...options) {
  // Without the association's start, tshark must be told which presentation context is MMS.
  const args = ['-n', '-o', 'uat:pres_context_list:"3","1.0.9506.2.1"', '-r', file, ...options]
  return execFileSync('tshark', args, { encoding: 'utf8', maxBuffer: 1 << 30, stdio: ['ignore', 'pipe', 'ignore'] })
}

/** The EtherType's payload in each GOOSE frame, by frame number. */
function gooseIn(file) {
  const frames = JSON.parse(packetsOf(file, '-Y', 'goose', '-T', 'json', '-x')).map(({ _source }) => _source.layers)
  return new Map(frames.map((layers) => [layers.frame['frame.number'], Buffer.from(layers.goose_raw[0], 'hex')]))
}

/** Our relations for a TCP or UDP packet, with repeated bytes left out and a reset after a hole. */
function decode(text, flows) {
  const transport = text('tcp.stream') ? 'tcp' : 'udp'
  const payload = Buffer.from(text(`${transport}.payload`).split(',')[0], 'hex')
  if (payload.length === 0) return { flow: {}, operations: [] }
  const [source, target] = ['srcport', 'dstport'].map((end) => parseInt(text(`${transport}.${end}`)))
  const key = transport + text(`${transport}.stream`)
  if (!flows.has(key)) {
    const server = protocolOn(transport, target) || !protocolOn(transport, source) ? target : source
    const protocol = protocolOn(transport, server) ?? protocolOf(transport, payload, 0, payload.length)
    flows.set(key, { server, decoder: protocol?.open(), next: new Map() })
  }
  const flow = flows.get(key)
  const fromClient = target === flow.server
  let from = 0
  if (transport === 'tcp') {
    const sequence = Number(text('tcp.seq'))
    const next = flow.next.get(fromClient) ?? sequence
    if (sequence > next) flow.decoder?.reset(fromClient)
    from = Math.max(0, next - sequence)
    flow.next.set(fromClient, Math.max(next, sequence + payload.length))
  }
  const operations = from < payload.length ? flow.decoder?.take(payload, from, payload.length, fromClient) : []
  return { flow, fromClient, operations: operations ?? [] }
}

const listed = (relations) => [...new Set(relations)].sort().join('+') || 'nothing'
const totals = { agree: 0, differ: 0, onlyOurs: 0, onlyTshark: 0 }

function compare(file) {
  const rows = packetsOf(file, '-T', 'fields', ...FIELDS.flatMap((field) => ['-e', field]))
  const goose = rows.includes(':goose') ? gooseIn(file) : new Map()
  const flows = new Map()
  const disagreements = new Map()
  let agree = 0
  for (const row of rows.split('\n').filter(Boolean)) {
    const cells = row.split('\t')
    const text = (field) => cells[FIELDS.indexOf(field)]
    const codes = (field) => text(field).split(',').filter(Boolean).map(Number)
    const number = text('frame.number')
    const { flow, fromClient, operations } = decode(text, flows)
    const frame = goose.get(number)
    const ours = listed((frame ? decodeGoose(frame, 0, frame.length) : operations).map(({ relation }) => relation))
    const layers = text('frame.protocols').split(':')
    const [protocol, rule] = RULES[layers.findLast((layer) => layer in RULES)] ?? []
    const kinds = rule?.(codes, flow, fromClient, text)
    const theirs = listed(kinds ? (kinds.length > 0 ? kinds : ['session']).map((kind) => `${protocol}_${kind}`) : [])
    if (ours !== theirs) {
      totals[theirs === 'nothing' ? 'onlyOurs' : ours === 'nothing' ? 'onlyTshark' : 'differ']++
      const key = `ours ${ours}, tshark ${theirs} (${layers.at(-1)})`
      disagreements.set(key, [...(disagreements.get(key) ?? []), number])
    } else if (ours !== 'nothing') agree++
  }
  totals.agree += agree
  console.log(`${file}: ${agree} agree`)
  for (const [what, numbers] of disagreements)
    console.log(`  ${numbers.length} × ${what}: ${numbers.slice(0, 5).join(' ')}`)
}

for (const folder of process.argv.slice(2))
  for (const name of readdirSync(folder).sort())
    if (/\.(pcap|pcapng|cap)(\.gz)?$/.test(name)) compare(join(folder, name))
console.log(totals)
