// Archives for tests, written from the formats' specifications.
import { crc32, deflateRawSync } from 'node:zlib'

type Members = Record<string, string | Uint8Array>

export function tarOf(members: Members): Buffer {
  const blocks = Object.entries(members).flatMap(([name, content]) => {
    const data = Buffer.from(content)
    const header = Buffer.alloc(512)
    header.write(name)
    header.write(data.length.toString(8).padStart(11, '0'), 124)
    header.write('        0', 148)
    header.write('ustar\x0000', 257)
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, '0')}\0`,
      148
    )
    return [header, data, Buffer.alloc(-data.length & 511)]
  })
  return Buffer.concat([...blocks, Buffer.alloc(1024)])
}

export function zipOf(members: Members, { claimedSize }: { claimedSize?: number } = {}): Buffer {
  const [body, index]: Buffer[][] = [[], []]
  for (const [text, content] of Object.entries(members)) {
    const [name, data] = [Buffer.from(text), Buffer.from(content)]
    const packed = deflateRawSync(data)
    const facts = Buffer.alloc(26)
    facts.writeUInt16LE(0x800, 2)
    facts.writeUInt16LE(8, 4)
    facts.writeUInt32LE(crc32(data), 10)
    facts.writeUInt32LE(packed.length, 14)
    facts.writeUInt32LE(claimedSize ?? data.length, 18)
    facts.writeUInt16LE(name.length, 22)
    const place = Buffer.alloc(14)
    place.writeUInt32LE(Buffer.concat(body).length, 10)
    body.push(Buffer.from('PK\x03\x04'), facts, name, packed)
    index.push(Buffer.from('PK\x01\x02\0\0'), facts, place, name)
  }
  const end = Buffer.alloc(22)
  end.write('PK\x05\x06')
  for (const at of [8, 10]) end.writeUInt16LE(Object.keys(members).length, at)
  end.writeUInt32LE(Buffer.concat(index).length, 12)
  end.writeUInt32LE(Buffer.concat(body).length, 16)
  return Buffer.concat([...body, ...index, end])
}
