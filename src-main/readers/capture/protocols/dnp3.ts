// DNP3 (IEEE 1815). Either end may have opened the flow, so the function code tells which is the master.
import { little16 } from './bytes.ts'
import type { Conversation, Framing } from './framing.ts'
import { codeTable, doneBy, NONE, operation } from './operation.ts'
import { Requests } from './requests.ts'

const FUNCTIONS = codeTable('dnp3', {
  session: {
    0: 'Confirm',
    20: 'Enable unsolicited',
    21: 'Disable unsolicited',
    23: 'Delay measurement',
    24: 'Record current time',
    32: 'Authenticate',
    33: 'Authentication error'
  },
  read: { 1: 'Read' },
  write: { 2: 'Write', 22: 'Assign class' },
  control: {
    3: 'Select',
    4: 'Operate',
    5: 'Direct operate',
    6: 'Direct operate',
    7: 'Freeze',
    8: 'Freeze',
    9: 'Freeze and clear',
    10: 'Freeze and clear',
    11: 'Freeze at time',
    12: 'Freeze at time',
    13: 'Cold restart',
    14: 'Warm restart',
    15: 'Initialise data',
    16: 'Initialise application',
    17: 'Start application',
    18: 'Stop application'
  },
  download: { 19: 'Save configuration', 27: 'Delete file', 31: 'Activate configuration' },
  diagnostics: {
    25: 'Open file',
    26: 'Close file',
    28: 'Get file information',
    29: 'Authenticate file',
    30: 'Abort file'
  }
})
const FILE_TRANSFERS = codeTable('dnp3', { upload: { 1: 'Read file' }, download: { 2: 'Write file' } })
const UNSOLICITED = operation('dnp3', 'report', 'Unsolicited response')
const LINK = operation('dnp3', 'session', 'Link control')
const OTHER = operation('dnp3', 'diagnostics', 'Unknown or missing function')

const HEADER = 10
const FIRST_SEGMENT = 0x40
const FROM_MASTER = 0x80
const FILE_GROUP = 70

const CRC = Uint16Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xa6bc : crc >> 1
  return crc
})

export function dnp3Crc(bytes: Buffer, from: number, until: number): number {
  let crc = 0
  for (let at = from; at < until; at++) crc = (crc >> 8) ^ CRC[(crc ^ bytes[at]!) & 0xff]!
  return crc ^ 0xffff
}

function converse(): Conversation {
  const requests = new Requests()
  // What each end's later transport segments belong to.
  const begun = [NONE, NONE]
  return (bytes, from, _until, fromClient) => {
    const dataSize = bytes[from + 2]! - 5
    const side = Number(fromClient)
    if (dataSize === 0) return LINK
    if (!(bytes[from + HEADER]! & FIRST_SEGMENT)) return begun[side]!.length > 0 ? begun[side]! : LINK
    if (dataSize < 3) return (begun[side] = doneBy(OTHER, fromClient === bytes[from + 3]! >= FROM_MASTER))
    const code = bytes[from + HEADER + 2]!
    if (code === 130) return (begun[side] = doneBy(UNSOLICITED, fromClient))
    if (code === 131) return (begun[side] = doneBy(FUNCTIONS.get(32)!, !fromClient))
    // An outstation answers one request at a time.
    if (code === 129)
      return (begun[side] = doneBy(requests.answered(little16(bytes, from + 6)) ?? FUNCTIONS.get(1)!, !fromClient))
    const isOfFile = dataSize > 3 && bytes[from + HEADER + 3] === FILE_GROUP
    const asked = (isOfFile ? FILE_TRANSFERS.get(code) : undefined) ?? FUNCTIONS.get(code) ?? OTHER
    if (code !== 0 && code < 32) requests.note(little16(bytes, from + 4), asked)
    return (begun[side] = doneBy(asked, fromClient))
  }
}

export const DNP3: Framing = {
  header: HEADER,
  keep: 16,
  sizeAt(bytes, at) {
    const dataSize = bytes[at + 2]! - 5
    if (bytes[at] !== 0x05 || bytes[at + 1] !== 0x64 || dataSize < 0) return 0
    return dnp3Crc(bytes, at, at + 8) === little16(bytes, at + 8) ? HEADER + dataSize + 2 * Math.ceil(dataSize / 16) : 0
  },
  converse
}
