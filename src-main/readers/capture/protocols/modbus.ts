// Modbus/TCP (Modbus Application Protocol 1.1b3), with Schneider's UMAS inside function 90.
import { big16 } from './bytes.ts'
import type { Conversation, Framing } from './framing.ts'
import { codeTable, operation, type Operations } from './operation.ts'
import { Requests } from './requests.ts'

const FUNCTIONS = codeTable('modbus', {
  read: {
    1: 'Read coils',
    2: 'Read discrete inputs',
    3: 'Read holding registers',
    4: 'Read input registers',
    20: 'Read file record',
    24: 'Read FIFO queue'
  },
  write: {
    5: 'Write single coil',
    6: 'Write single register',
    15: 'Write multiple coils',
    16: 'Write multiple registers',
    21: 'Write file record',
    22: 'Mask write register',
    23: 'Read and write registers'
  },
  download: { 9: 'Program 484', 13: 'Program controller', 18: 'Program 884', 125: 'Replace firmware', 126: 'Program' },
  diagnostics: {
    7: 'Read exception status',
    8: 'Diagnostics',
    11: 'Get event counter',
    12: 'Get event log',
    17: 'Report server ID',
    43: 'Read device identification'
  }
})

const DIAGNOSTICS = codeTable('modbus', {
  control: { 1: 'Restart communications', 3: 'Change ASCII delimiter', 4: 'Force listen-only mode' }
})

const UMAS = codeTable('modbus', {
  session: { 0x01: 'UMAS start', 0x10: 'UMAS reserve', 0x11: 'UMAS release', 0x12: 'UMAS keep alive' },
  read: {
    0x02: 'UMAS read ID',
    0x03: 'UMAS read project information',
    0x04: 'UMAS read PLC information',
    0x20: 'UMAS read memory block',
    0x22: 'UMAS read variables',
    0x24: 'UMAS read coils and registers'
  },
  write: { 0x21: 'UMAS write memory block', 0x23: 'UMAS write variables', 0x25: 'UMAS write coils and registers' },
  download: { 0x30: 'UMAS begin download', 0x31: 'UMAS download block', 0x32: 'UMAS end download' },
  upload: { 0x33: 'UMAS begin upload', 0x34: 'UMAS upload block', 0x35: 'UMAS end upload' },
  control: { 0x40: 'UMAS start PLC', 0x41: 'UMAS stop PLC' }
})

const OTHER = operation('modbus', 'diagnostics', 'Unknown or vendor function')
// Some servers go by the function and not the length, and would take the surplus for a second request.
const OVERLONG = operation('modbus', 'diagnostics', 'Read request with surplus bytes')
const CANOPEN = operation('modbus', 'write', 'CANopen general reference')

const HEADER = 8
const LONGEST = 2048
const READ_REQUEST = 12
const EXCEPTION = 0x80

function requested(bytes: Buffer, from: number, until: number, code: number): Operations {
  const size = until - from
  if (code <= 4 && size > READ_REQUEST) return OVERLONG
  if (code === 43 && size > HEADER && bytes[from + HEADER] === 13) return CANOPEN
  if (code === 8 && size >= HEADER + 2) return DIAGNOSTICS.get(big16(bytes, from + HEADER)) ?? FUNCTIONS.get(code)!
  if (code === 90 && size >= HEADER + 2) return UMAS.get(bytes[from + HEADER + 1]!) ?? OTHER
  return FUNCTIONS.get(code) ?? OTHER
}

function converse(): Conversation {
  const requests = new Requests()
  return (bytes, from, until, fromClient) => {
    const code = bytes[from + 7]! & ~EXCEPTION
    // Only where the function alone does not tell the operation must the request be remembered.
    const hasSubfunction = code === 8 || code === 43 || code === 90
    const id = big16(bytes, from) * 256 + code
    if (!fromClient) return (hasSubfunction ? requests.answered(id) : undefined) ?? FUNCTIONS.get(code) ?? OTHER
    const asked = requested(bytes, from, until, code)
    return hasSubfunction ? requests.note(id, asked) : asked
  }
}

export const MODBUS: Framing = {
  header: HEADER,
  keep: 16,
  sizeAt(bytes, at) {
    const length = big16(bytes, at + 4)
    return big16(bytes, at + 2) === 0 && length >= 2 && length <= LONGEST && bytes[at + 7] !== 0 ? 6 + length : 0
  },
  converse
}
