// The whole `learn` command beside tshark, on a capture of Modbus polling, short connections, ARP and other traffic.
// Usage: node test/bench/read-captures.ts [packets], after a build.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ACK, arp, ethernet, MODBUS, pcap, poll, START, tcp, udp } from '../readers/capture/packets.ts'
import { plumbline, timed } from './timing.ts'

const PACKETS = Number(process.argv[2] ?? 2_000_000)
const DEVICES = 60
const FIELDS = ['ip.src', 'ip.dst', 'tcp.dstport', 'modbus.func_code']

/** One turn of the plant: each device is polled ten times on a lasting connection, and every third on a new one too. */
function turn(number) {
  const frames = []
  for (let device = 0; device < DEVICES; device++) {
    const [station, host] = [`10.0.0.${1 + (device % 4)}`, `10.0.1.${1 + device}`]
    const [client, server] = [`${station}:${50_000 + device}`, `${host}:502`]
    const packets = []
    for (let i = 0; i < 10; i++) {
      const [asked, answered] = [1 + (number * 10 + i) * 12, 1 + number * 111 + i * 11]
      const [request, reply] = i === 9 ? [MODBUS.write, MODBUS.write] : [MODBUS.read, MODBUS.values]
      packets.push(
        tcp(client, server, ACK, asked, request, answered),
        tcp(server, client, ACK, answered, reply, asked + 12),
        tcp(client, server, ACK, asked + 12, undefined, answered + reply.length)
      )
    }
    if (device % 3 === 0) packets.push(...poll(`${station}:${10_000 + (number % 30_000)}`, server))
    if (device % 10 === 0) packets.push(udp(`${host}:40000`, '10.0.0.9:514', Buffer.alloc(200, 'log ')))
    frames.push(...packets.map((packet) => ethernet(packet)))
    if (device % 10 === 5) frames.push(arp(1, `02:00:00:00:01:${10 + device}`, host, station))
  }
  return frames
}

function writeCapture(path) {
  writeFileSync(path, pcap([]))
  for (let number = 0, left = PACKETS; left > 0; number++) {
    const frames = turn(number).slice(0, left)
    appendFileSync(path, pcap(frames, { start: START + number * 2000 }).subarray(24))
    left -= frames.length
  }
}

const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
try {
  const capture = join(folder, 'plant.pcap')
  writeCapture(capture)
  const ours = plumbline('learn', capture, '--out', join(folder, 'plant.plnet'))
  const tshark = timed('tshark', '-n', '-r', capture, '-T', 'fields', ...FIELDS.flatMap((field) => ['-e', field]))
  console.table({ plumbline: ours, tshark })
  const ratio = (measure) => (tshark[measure] / ours[measure]).toFixed(1)
  console.log(`${PACKETS} packets: ${ratio('seconds')} times tshark by the clock, ${ratio('cpu')} by CPU time`)
} finally {
  rmSync(folder, { recursive: true })
}
