// CIP messages. Above 0x4a a service's meaning depends on the class of object that it is sent to.
import { little16 } from './bytes.ts'
import { codeTable, join, NONE, operation, type Operations } from './operation.ts'
import { decodePccc } from './pccc.ts'

const COMMON = codeTable('enip', {
  session: { 0x17: 'No operation' },
  read: {
    0x01: 'Get all attributes',
    0x03: 'Get attribute list',
    0x0e: 'Get attribute',
    0x11: 'Find next',
    0x18: 'Get member'
  },
  write: {
    0x02: 'Set all attributes',
    0x04: 'Set attribute list',
    0x08: 'Create',
    0x09: 'Delete',
    0x0d: 'Apply attributes',
    0x10: 'Set attribute',
    0x16: 'Save',
    0x19: 'Set member',
    0x1a: 'Insert member',
    0x1b: 'Remove member'
  },
  control: { 0x05: 'Reset', 0x06: 'Start', 0x07: 'Stop', 0x15: 'Restore' }
})

const TAGS = codeTable('enip', {
  read: { 0x4c: 'Read tag', 0x52: 'Read tag fragment', 0x55: 'List tags' },
  write: { 0x4d: 'Write tag', 0x4e: 'Read, modify and write tag', 0x53: 'Write tag fragment' }
})

/** By class, then service. */
const OF_CLASS = codeTable('enip', {
  session: { 0x064e: 'Forward close', 0x0654: 'Forward open', 0x065b: 'Forward open' },
  read: {
    0x444b: 'Read Modbus inputs',
    0x444c: 'Read Modbus coils',
    0x444d: 'Read Modbus input registers',
    0x444e: 'Read Modbus holding registers'
  },
  write: { 0x444f: 'Write Modbus coils', 0x4450: 'Write Modbus registers' },
  download: {
    0x374c: 'Initiate download',
    0x374e: 'Initiate partial write',
    0x3750: 'Download transfer',
    0x3751: 'Clear file',
    0xa14b: 'Update firmware',
    0xa14d: 'Transfer firmware'
  },
  upload: { 0x374b: 'Initiate upload', 0x374d: 'Initiate partial read', 0x374f: 'Upload transfer' }
})
const OPEN_OUTPUTS = operation('enip', 'control', 'Open an I/O connection with outputs')
const UNPAIRED = operation('enip', 'session', 'Reply to an unseen request')
const OTHER = operation('enip', 'diagnostics', 'Unknown or vendor service')

export const REPLY = 0x80
const MULTIPLE = 0x0a
const UNCONNECTED_SEND = 0x52
const FORWARD_OPEN = 0x54
const LARGE_FORWARD_OPEN = 0x5b
const CONNECTION_MANAGER = 0x06
const PCCC_OBJECT = 0x67
const SYMBOL = 0x6b
/** Logix programs, symbols, templates, data tables and the buffers through which RSLinx polls. */
const TAG_CLASSES = [0x68, 0x6a, SYMBOL, 0x6c, 0x72, 0xb2]
const DEEPEST = 8

function classIn(bytes: Buffer, at: number, until: number): number {
  const ELECTRONIC_KEY = 0x34
  if (bytes[at] === ELECTRONIC_KEY) at += 10
  if (at + 2 > until) return -1
  if (bytes[at] === 0x20) return bytes[at + 1]!
  if (bytes[at] === 0x21 && at + 4 <= until) return little16(bytes, at + 2)
  return bytes[at] === 0x91 ? SYMBOL : -1
}

/** A connection that only listens sends a heartbeat of at most six bytes. */
function opensOutputs(bytes: Buffer, data: number, until: number, isLarge: boolean): boolean {
  const transport = data + (isLarge ? 38 : 34)
  if (transport >= until || (bytes[transport]! & 0x0f) > 1) return false
  return (little16(bytes, data + 26) & (isLarge ? 0xffff : 0x1ff)) > 6
}

function ofBundle(bytes: Buffer, data: number, until: number, depth: number): Operations {
  const count = little16(bytes, data)
  const first = data + 2 + 2 * count
  if (first > until || count === 0) return OTHER
  let found = NONE
  for (let index = 0, start = first; index < count; index++) {
    const at = data + little16(bytes, data + 2 + 2 * index)
    const end = index + 1 < count ? data + little16(bytes, data + 4 + 2 * index) : until
    // Members that overlap could make nested bundles cost without bound.
    if (at < start || end < at || end > until) return join(found, OTHER)
    found = join(found, decodeCip(bytes, at, end, depth + 1))
    start = end
  }
  return found
}

/** A reply names no class, so it is decoded only when its request was not captured. */
function ofReply(bytes: Buffer, at: number, until: number, depth: number): Operations {
  const service = bytes[at]! - REPLY
  const data = at + 4 + 2 * bytes[at + 3]!
  if (service === MULTIPLE && data + 2 < until) return ofBundle(bytes, data, until, depth)
  return COMMON.get(service) ?? (service === 0x4e ? undefined : TAGS.get(service)) ?? UNPAIRED
}

export function decodeCip(bytes: Buffer, at: number, until: number, depth = 0): Operations {
  if (at + 2 > until || depth > DEEPEST) return OTHER
  const service = bytes[at]!
  if (service & REPLY) return ofReply(bytes, at, until, depth)
  const data = at + 2 + 2 * bytes[at + 1]!
  if (service === MULTIPLE) return ofBundle(bytes, data, until, depth)
  if (service < 0x20) return COMMON.get(service) ?? OTHER
  const objectClass = classIn(bytes, at + 2, Math.min(data, until))
  if (TAG_CLASSES.includes(objectClass)) return TAGS.get(service) ?? OTHER
  if (objectClass === PCCC_OBJECT && service === 0x4b && data < until)
    return decodePccc(bytes, data + bytes[data]!, until)
  // Over a DH+ bridge, eight bytes of addresses come first.
  if (objectClass === PCCC_OBJECT && service === 0x4c) return decodePccc(bytes, data + 8, until)
  if (objectClass === CONNECTION_MANAGER) {
    if (service === UNCONNECTED_SEND)
      return decodeCip(bytes, data + 4, Math.min(until, data + 4 + little16(bytes, data + 2)), depth + 1)
    const isLarge = service === LARGE_FORWARD_OPEN
    if ((isLarge || service === FORWARD_OPEN) && opensOutputs(bytes, data, until, isLarge)) return OPEN_OUTPUTS
  }
  return OF_CLASS.get(objectClass * 256 + service) ?? OTHER
}
