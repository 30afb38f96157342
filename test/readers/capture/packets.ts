// Builds packets and capture files, for tests and the benchmark.
export const hex = (text: string) => Buffer.from(text.replace(/[ :]/g, ''), 'hex')
export const join = (...parts: (Buffer | string)[]) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? hex(part) : part)))

export function number(value: number | bigint, size: number, isLittle = false) {
  const bytes = hex(value.toString(16).padStart(size * 2, '0'))
  return isLittle ? bytes.reverse() : bytes
}

export const address = (name: string) => Buffer.from(name.split('.').map(Number))
export const [FIN, SYN, RST, ACK] = [1, 2, 4, 16]
export const BROADCAST = 'ff:ff:ff:ff:ff:ff'
export const START = Date.UTC(2026, 2, 2, 8)
const NOTHING = Buffer.alloc(0)

export const ethernet = (content: Buffer, type = '0800', to = '02:00:00:00:00:02', from = '02:00:00:00:00:01') =>
  join(to, from, type, content)

export const ipv4 = (from: string, to: string, protocol: number, content: Buffer, fragment = '0000') =>
  join(
    '4500',
    number(20 + content.length, 2),
    '0007',
    fragment,
    '40',
    number(protocol, 1),
    '0000',
    address(from),
    address(to),
    content
  )

/** From fd00::1 to fd00::2. */
export const ipv6 = (next: number, content: Buffer) =>
  join(
    '60000000',
    number(content.length, 2),
    number(next, 1),
    '40',
    `fd${'00'.repeat(14)}01 fd${'00'.repeat(14)}02`,
    content
  )

export const udpHeader = (from: number, to: number, payload: Buffer) =>
  join(number(from, 2), number(to, 2), number(8 + payload.length, 2), '0000', payload)

function between(from: string, to: string, protocol: number, content: (from: number, to: number) => Buffer) {
  const [[source, sourcePort], [target, targetPort]] = [from.split(':'), to.split(':')]
  return ipv4(source, target, protocol, content(Number(sourcePort), Number(targetPort)))
}

/** An IPv4 packet between two sockets, such as `10.0.0.1:502`. */
export const udp = (from: string, to: string, payload: Buffer = hex('01020304')) =>
  between(from, to, 17, (source, target) => udpHeader(source, target, payload))

export const tcp = (from: string, to: string, flags: number, sequence = 1, payload: Buffer = NOTHING, acked = 1) =>
  between(from, to, 6, (source, target) =>
    join(
      number(source, 2),
      number(target, 2),
      number(sequence, 4),
      number(acked, 4),
      '50',
      number(flags, 1),
      'ffff 0000 0000',
      payload
    )
  )

export const arp = (operation: 1 | 2, mac: string, sender: string, target: string) =>
  ethernet(
    join('0001 0800 0604', number(operation, 2), mac, address(sender), '000000000000', address(target)),
    '0806',
    BROADCAST,
    mac
  )

export const MODBUS = {
  read: hex('0001 0000 0006 01 03 0000 0001'),
  values: hex('0001 0000 0005 01 03 02 002a'),
  write: hex('0002 0000 0006 01 06 0000 002a')
}

/** A whole Modbus connection, as IP packets. */
export const poll = (client: string, server: string) => [
  tcp(client, server, SYN, 100),
  tcp(server, client, SYN | ACK, 500, NOTHING, 101),
  tcp(client, server, ACK, 101, NOTHING, 501),
  tcp(client, server, ACK, 101, MODBUS.read, 501),
  tcp(server, client, ACK, 501, MODBUS.values, 113),
  tcp(client, server, FIN | ACK, 113, NOTHING, 512),
  tcp(server, client, FIN | ACK, 512, NOTHING, 114),
  tcp(client, server, ACK, 114, NOTHING, 513)
]

/** Packets come 1 ms apart. */
export function pcap(frames: Buffer[], { linkType = 1, isLittle = true, isNano = false, start = START } = {}) {
  const word = (value: number) => number(value, 4, isLittle)
  const version = join(number(2, 2, isLittle), number(4, 2, isLittle))
  const records = frames.flatMap((frame, i) => [
    word(start / 1000 + Math.floor(i / 1000)),
    word((i % 1000) * (isNano ? 1e6 : 1e3)),
    word(frame.length),
    word(frame.length),
    frame
  ])
  return Buffer.concat([
    word(isNano ? 0xa1b23c4d : 0xa1b2c3d4),
    version,
    word(0),
    word(0),
    word(65535),
    word(linkType),
    ...records
  ])
}

export function pcapngBlocks(isLittle: boolean) {
  const sized = (value: number | bigint, size = 4) => number(value, size, isLittle)
  const padded = (bytes: Buffer) => join(bytes, Buffer.alloc(-bytes.length & 3))
  const block = (type: number, ...parts: (Buffer | string)[]) => {
    const body = padded(join(...parts))
    return join(sized(type), sized(body.length + 12), body, sized(body.length + 12))
  }
  return {
    block,
    section: block(0x0a0d0d0a, sized(0x1a2b3c4d), sized(1, 2), '0000 ffffffffffffffff'),
    card: (linkType: number, resolution = 6, offset = 0) =>
      block(
        1,
        sized(linkType, 2),
        '0000 00000000',
        sized(9, 2),
        sized(1, 2),
        padded(sized(resolution, 1)),
        sized(14, 2),
        sized(8, 2),
        sized(offset, 8)
      ),
    packet: (card: number, ticks: bigint, frame: Buffer) =>
      block(
        6,
        sized(card),
        sized(ticks >> 32n),
        sized(ticks & 0xffffffffn),
        sized(frame.length),
        sized(frame.length),
        frame
      ),
    simple: (frame: Buffer) => block(3, sized(frame.length), frame)
  }
}
