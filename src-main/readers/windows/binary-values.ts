// The typed values of binary XML, as the text that Event Viewer shows for them.

const MILLISECONDS_FROM_1601_TO_1970 = 11_644_473_600_000n
const LATEST_TIME = Date.UTC(9999, 0)

const isoOf = (time: number): string => (time > 0 && time < LATEST_TIME ? new Date(time).toISOString() : '')
const hexOf = (bytes: Buffer, at: number, size: number): string => bytes.toString('hex', at, at + size)
const reversedHex = (bytes: Buffer, at: number, size: number): string =>
  bytes
    .readUIntLE(at, size)
    .toString(16)
    .padStart(2 * size, '0')

function guidOf(bytes: Buffer, at: number): string {
  const numbers = `${reversedHex(bytes, at, 4)}-${reversedHex(bytes, at + 4, 2)}-${reversedHex(bytes, at + 6, 2)}`
  return `{${numbers}-${hexOf(bytes, at + 8, 2)}-${hexOf(bytes, at + 10, 6)}}`
}

function sidOf(bytes: Buffer, start: number, end: number): string {
  let sid = `S-${bytes[start]}-${bytes.readUIntBE(start + 2, 6)}`
  for (let at = start + 8; at + 4 <= end; at += 4) sid += `-${bytes.readUInt32LE(at)}`
  return sid
}

function systemTimeOf(bytes: Buffer, at: number): string {
  const [year, month, , day, ...clock] = Array.from({ length: 8 }, (_, part) => bytes.readUInt16LE(at + 2 * part))
  return isoOf(Date.UTC(year, month - 1, day, ...clock))
}

function unsignedOf(bytes: Buffer, start: number, end: number): number | bigint {
  const isLong = end - start >= 8 && bytes.readUInt32LE(start + 4) !== 0
  return isLong ? bytes.readBigUInt64LE(start) : bytes.readUIntLE(start, Math.min(4, end - start))
}

/** Empty for a type that no mapped field has, and for a value too short for its type. */
export function valueText(bytes: Buffer, type: number, start: number, end: number): string {
  const size = end - start
  switch (type) {
    case 0x01:
      while (end - start >= 2 && bytes[end - 1] === 0 && bytes[end - 2] === 0) end -= 2
      return bytes.toString('utf16le', start, end)
    case 0x02:
      return bytes.toString('latin1', start, end).split('\0', 1)[0]
    case 0x03:
    case 0x05:
    case 0x07:
    case 0x09:
      return String(size >= 8 ? bytes.readBigInt64LE(start) : bytes.readIntLE(start, Math.min(4, size)))
    case 0x04:
    case 0x06:
    case 0x08:
    case 0x0a:
      return String(unsignedOf(bytes, start, end))
    case 0x0d:
      return String(bytes[start] !== 0)
    case 0x0f:
      return size < 16 ? '' : guidOf(bytes, start)
    case 0x10:
    case 0x14:
    case 0x15:
      return `0x${unsignedOf(bytes, start, end).toString(16)}`
    case 0x11:
      return size < 8 ? '' : isoOf(Number(bytes.readBigUInt64LE(start) / 10_000n - MILLISECONDS_FROM_1601_TO_1970))
    case 0x12:
      return size < 16 ? '' : systemTimeOf(bytes, start)
    case 0x13:
      return size < 8 ? '' : sidOf(bytes, start, end)
    default:
      return ''
  }
}
