import dns from 'dns-packet'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { problemOf, read } from '../harness.ts'
import {
  ACK,
  address,
  arp,
  BROADCAST,
  ethernet,
  hex,
  ipv4,
  ipv6,
  join,
  MODBUS,
  pcap,
  pcapngBlocks,
  poll,
  RST,
  START,
  SYN,
  tcp,
  udp,
  udpHeader
} from './packets.ts'

const [CLIENT, SERVER] = ['10.0.0.1:50123', '10.0.0.2:502']
const READ = '10.0.0.1 modbus_read 10.0.0.2'
const WRITE = '10.0.0.1 modbus_write 10.0.0.2'
const REQUEST = tcp(CLIENT, SERVER, ACK, 1, MODBUS.read)
const FRAME = ethernet(REQUEST)

const linksIn = async (file: Buffer) =>
  (await read(file)).events.map(({ source, relation, target }) => `${source} ${relation} ${target}`)
const linksOf = (...packets: Buffer[]) => linksIn(pcap(packets, { linkType: 101 }))
const distinctLinks = async (...packets: Buffer[]) => [...new Set(await linksOf(...packets))]
const gre = (header: string, content: Buffer) => ethernet(ipv4('10.9.9.1', '10.9.9.2', 47, join(header, content)))

function dhcp(type: number, offered: string, options = '') {
  const isReply = type === 2 || type === 5
  const fixed = Buffer.alloc(236)
  hex(isReply ? '020106' : '010106').copy(fixed)
  address(offered).copy(fixed, 16)
  hex('02:00:00:00:00:aa').copy(fixed, 28)
  const message = join(fixed, `63825363 35010${type} 00 ${options} ff`)
  return isReply ? udp('10.0.0.9:67', `${offered}:68`, message) : udp('0.0.0.0:68', '255.255.255.255:67', message)
}

const LEASE = [dhcp(1, '0.0.0.0'), dhcp(2, '10.0.0.7'), dhcp(3, '0.0.0.0', '0c03686d69'), dhcp(5, '10.0.0.7')]
const LOOKUP = [
  udp(CLIENT, '10.0.0.9:53', dns.encode({ type: 'query', questions: [{ type: 'A', name: 'plc.plant' }] })),
  udp(
    '10.0.0.9:53',
    CLIENT,
    dns.encode({
      type: 'response',
      answers: ['10.0.0.2', '8.8.8.8'].map((data) => ({ type: 'A', name: 'plc.plant', data }))
    })
  )
]

const WRAPPINGS: [name: string, linkType: number, frame: Buffer][] = [
  ['Ethernet with padding', 1, join(FRAME, '00000000')],
  ['VLAN', 1, ethernet(join('0005 0800', REQUEST), '8100')],
  ['Q-in-Q', 1, ethernet(join('0005 8100 0006 0800', REQUEST), '88a8')],
  ['VN-Tag', 1, ethernet(join('00000000 8100 0006 0800', REQUEST), '8926')],
  ['HSR', 1, ethernet(join('00000000 0800', REQUEST), '892f')],
  ['SNAP', 1, ethernet(join('aaaa03 000000 0800', REQUEST), '0040')],
  ['MPLS', 1, ethernet(join('00010040 00020140', REQUEST), '8847')],
  ['an MPLS pseudowire', 1, ethernet(join('00020140 00000000', FRAME), '8847')],
  ['PPPoE', 1, ethernet(join('1100 0001 0000 0021', REQUEST), '8864')],
  ['GRE with a key', 1, gre('2000 0800 00000001', REQUEST)],
  ['ERSPAN I', 1, gre('0000 88be', FRAME)],
  ['ERSPAN II', 1, gre('1000 88be 00000001 1000000000000000', FRAME)],
  ['ERSPAN III', 1, gre('1000 22eb 00000001 200000000000000000000001 0000000000000000', FRAME)],
  ['VXLAN', 1, ethernet(udp('10.9.9.1:50000', '10.9.9.2:4789', join('0800000000000100', FRAME)))],
  ['IP in IPv6', 101, ipv6(4, REQUEST)],
  ['SLL', 113, join('0000 0001 0006 0200000000010000 0800', REQUEST)],
  ['SLL2', 276, join('0800 0000 00000001 0001 00 06 0200000000010000', REQUEST)],
  ['loopback', 0, join('02000000', REQUEST)],
  ['PPP', 9, join('ff03 0021', REQUEST)]
]

describe('containers', () => {
  test.each([
    [true, true],
    [true, false],
    [false, true],
    [false, false]
  ])('pcap, little-endian %s, nanoseconds %s', async (isLittle, isNano) => {
    const { events, format } = await read(pcap([FRAME, FRAME], { isLittle, isNano }))
    expect([format, ...events.map(({ time }) => time - START)]).toEqual(['pcap', 0, 1])
  })

  test("pcapng keeps each section's byte order and each interface's link type and clock", async () => {
    const [little, big] = [pcapngBlocks(true), pcapngBlocks(false)]
    const start = BigInt(START)
    const { events, skipped } = await read(
      join(
        ...[little.section, little.card(1), little.card(101, 9), little.card(195)],
        little.packet(0, (start + 1n) * 1000n, FRAME),
        little.packet(1, (start + 2n) * 1_000_000n, REQUEST),
        little.packet(2, start * 1000n, FRAME),
        little.block(5, '00'.repeat(12)),
        little.block(0xbad, '00000000'),
        ...[big.section, big.card(101, 0x8a, START / 1000), big.packet(0, 512n, REQUEST), big.simple(REQUEST)]
      )
    )
    expect(events.map(({ record, time }) => [record, time - START])).toEqual([
      [1, 1],
      [2, 2],
      [5, 500],
      [6, 500]
    ])
    expect(skipped).toEqual({ 'unsupported link type': 1, 'not network traffic': 1 })
  })

  const blocks = pcapngBlocks(true)
  const five = Array.from({ length: 5 }, () => FRAME)
  const head = join(blocks.section, blocks.card(1))
  test.each([
    ['pcap', pcap(five), 24 + 10],
    ['pcapng', join(head, ...five.map((frame) => blocks.packet(0, 1n, frame))), head.length + 6]
  ])('%s counts a cut-off end, and a damaged length costs one packet', async (_, whole, length) => {
    expect(await read(whole.subarray(0, -9))).toMatchObject({ used: 4, skipped: { truncated: 1 } })
    expect(await read(Buffer.from(whole).fill(0x7f, length, length + 2))).toMatchObject({
      used: 4,
      skipped: { 'damaged packet': 1 }
    })
  })

  test('files joined end to end read as one', async () => {
    expect(await linksIn(join(pcap([FRAME]), pcap([REQUEST], { linkType: 101, isLittle: false })))).toEqual([
      READ,
      READ
    ])
  })

  test('an empty capture and a foreign link type are refused with the reason', async () => {
    expect((await problemOf(read(pcap([])))).cause).toContain('no packets')
    expect((await problemOf(read(pcap([FRAME], { linkType: 195 })))).cause).toMatch(/link type.*802\.15\.4/)
  })
})

describe('layers', () => {
  test.each(WRAPPINGS)('%s', async (_, linkType, frame) => {
    expect(await linksIn(pcap([frame], { linkType }))).toEqual([READ])
  })

  test('fragments go on the link of the first, in either order and IP version', async () => {
    const start = udpHeader(50123, 161, Buffer.alloc(8))
    const [first, second] = ['2000', '0002'].map((place) => ipv4('10.0.0.1', '10.0.0.2', 17, start, place))
    expect(await distinctLinks(second, first)).toEqual(['10.0.0.1 connect 10.0.0.2:161'])
    const pieces = ['0001', '0010'].map((place) => ipv6(0, join(`2c00 000000000000 1100 ${place} 00000009`, start)))
    expect(await distinctLinks(...pieces)).toEqual(['fd00::1 connect [fd00::2]:161'])
  })

  test('GOOSE and other frames are named by MAC address', async () => {
    const frames = [ethernet(hex('0001 000a 00000000 6100'), '88b8', '01:0c:cd:01:00:01'), ethernet(hex('00'), '88cc')]
    expect(await linksIn(pcap(frames))).toEqual([
      '02:00:00:00:00:01 goose_report 01:0c:cd:01:00:01',
      '02:00:00:00:00:01 talks 02:00:00:00:00:02'
    ])
  })
})

describe('flows', () => {
  test('polling gives one link, and an event for each packet in order, wherever the capture starts and stops', async () => {
    const packets = [50001, 50002, 50003].flatMap((port) => poll(`10.0.0.1:${port}`, SERVER))
    for (let cut = 0; cut < 8; cut++) {
      const kept = packets.slice(cut, 17 + cut)
      expect(await linksOf(...kept)).toEqual(kept.map(() => READ))
      const { events } = await read(pcap(kept, { linkType: 101 }))
      expect(events.map(({ record }) => record)).toEqual(kept.map((_, i) => i + 1))
    }
  })

  test.each([
    ['10.0.0.2:445', '10.0.0.1:2404', '445'],
    ['10.0.0.2:3389', '10.0.0.1:1030', '3389'],
    ['10.0.0.2:5413', '10.0.0.1:1030', '5413'],
    ['10.0.0.2:48898', '10.0.0.1:33000', '48898'],
    ['10.0.0.2:40000', '10.0.0.1:50000', '<ephemeral>']
  ])('in mid-stream, %s is the server of %s', async (server, client, port) => {
    expect(await linksOf(tcp(server, client, ACK, 1, hex('0102')))).toEqual([`10.0.0.1 connect 10.0.0.2:${port}`])
  })

  test('the port that Windows drew for DCOM is no service', async () => {
    const [syn, accept] = poll(CLIENT, '10.0.0.2:1057')
    const bind = tcp(CLIENT, '10.0.0.2:1057', ACK, 101, hex('05000b03 10000000 1000 0000 01000000'))
    expect(await distinctLinks(syn, accept, bind)).toEqual(['10.0.0.1 connect 10.0.0.2:<ephemeral>'])
  })

  test('a broadcast is never the client, and a reply goes on its request', async () => {
    const frame = ethernet(udp('10.0.0.1:137', '10.0.0.255:6000'), '0800', BROADCAST)
    expect(await linksIn(pcap([frame]))).toEqual(['10.0.0.1 connect 10.0.0.255:6000'])
    expect(await linksOf(ipv4('10.0.0.2', '10.0.0.1', 1, hex('00000000')))).toEqual(['10.0.0.1 icmp 10.0.0.2'])
  })

  test('a reset, unanswered or bounced attempt differs from a connection', async () => {
    const [syn, accept, confirm] = poll(CLIENT, SERVER)
    const reset = tcp(SERVER, CLIENT, RST | ACK, 0)
    const bounce = ipv4('10.0.0.254', '10.0.0.1', 1, join('030d0000 00000000', syn))
    for (const packets of [[syn, reset], [syn, syn], [reset], [syn, bounce]])
      expect(await distinctLinks(...packets)).toEqual(['10.0.0.1 refused 10.0.0.2:502'])
    expect(await distinctLinks(syn, syn, accept, confirm, reset)).toEqual(['10.0.0.1 connect 10.0.0.2:502'])
  })

  test('a repeated segment is not decoded again, and one that comes late is', async () => {
    const sent = (sequence: number, payload: Buffer) => tcp(CLIENT, SERVER, ACK, sequence, payload)
    const write = sent(13, MODBUS.write)
    expect(await linksOf(write, sent(25, MODBUS.read), write)).toEqual([WRITE, READ, READ])
    expect(await linksOf(sent(1, MODBUS.read), sent(25, MODBUS.read), write)).toEqual([READ, READ, WRITE])
    const half = sent(2 ** 32 - 4, MODBUS.write.subarray(0, 8))
    expect(await distinctLinks(half, half, sent(4, MODBUS.write.subarray(8)))).toEqual([WRITE])
  })

  test('a protocol on another port takes its handshake along', async () => {
    const [syn, accept] = poll(CLIENT, '10.0.0.2:2405')
    const start = tcp(CLIENT, '10.0.0.2:2405', ACK, 101, hex('680407000000'))
    expect(await distinctLinks(syn, accept, start)).toEqual(['10.0.0.1 iec104_session 10.0.0.2'])
  })

  test('a flood of attempts neither loses a packet nor misleads a lasting connection', async () => {
    const first = tcp(CLIENT, SERVER, SYN)
    const flood = Array.from({ length: 70_000 }, (_, i) => {
      const syn = Buffer.from(first)
      syn.writeUInt16BE(i & 0xffff, 20)
      syn[15] = 100 + (i >> 16)
      return syn
    })
    const { events } = await read(
      pcap([REQUEST].concat(flood, tcp(SERVER, CLIENT, ACK, 1, MODBUS.values)), { linkType: 101 })
    )
    expect(events.filter(({ relation }) => relation === 'refused')).toHaveLength(flood.length)
    expect(events.at(-1)).toMatchObject({ record: flood.length + 2, relation: 'modbus_read', source: '10.0.0.1' })
  })
})

describe('aliases', () => {
  test('ARP gives a MAC address, but not for a probe', async () => {
    const frames = [
      arp(2, '02:00:00:00:00:02', '10.0.0.2', '10.0.0.1'),
      arp(1, '02:00:00:00:00:03', '0.0.0.0', '10.0.0.3')
    ]
    expect(await linksIn(pcap(frames))).toEqual([
      '10.0.0.2 has_mac 02:00:00:00:00:02',
      '10.0.0.1 arp 10.0.0.2',
      '0.0.0.0 arp 10.0.0.3'
    ])
  })

  test('DHCP names the offered address only once it is granted', async () => {
    expect((await linksOf(...LEASE)).filter((link) => link.includes('10.0.0.7'))).toEqual([
      '10.0.0.7 has_mac 02:00:00:00:00:aa',
      '10.0.0.7 has_name hmi'
    ])
  })

  test("DNS names the site's own addresses alone", async () => {
    expect(await distinctLinks(...LOOKUP)).toEqual([
      '10.0.0.1 resolve plc.plant',
      '10.0.0.1 connect 10.0.0.9:53',
      '10.0.0.2 has_name plc.plant'
    ])
  })
})

test('a mutated capture is refused, or gives an event for each used packet, in order', async () => {
  const frames = [
    ...WRAPPINGS.filter(([, linkType]) => linkType === 1).map(([, , frame]) => frame),
    ...[
      ...poll(CLIENT, SERVER),
      ...LEASE,
      ...LOOKUP,
      ipv6(44, join('1100 0001 00000009', udpHeader(1, 2, hex('00'))))
    ].map((packet) => ethernet(packet)),
    arp(1, '02:00:00:00:00:02', '10.0.0.2', '10.0.0.1')
  ]
  const blocks = pcapngBlocks(false)
  const files = [
    pcap(frames),
    join(blocks.section, blocks.card(1), ...frames.map((frame) => blocks.packet(0, 1n, frame)))
  ]
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 150, size: 'max' })
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), changes, fc.nat(300), async (file, changed, cut) => {
      const bytes = Buffer.from(file.subarray(0, file.length - cut))
      for (const [at, value] of changed) bytes[4 + (at % (bytes.length - 4))] = value
      const reading = await read(bytes).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error
      })
      if (!reading) return
      const records = reading.events.map(({ record }) => record)
      expect(records).toEqual(records.toSorted((a, b) => a - b))
      expect(new Set(records).size).toBe(reading.used)
    }),
    { seed: 7, numRuns: 150 }
  )
})
