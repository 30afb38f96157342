// S7comm, of Siemens S7-300 and S7-400 controllers and of PUT/GET on later ones.
import { big16, holdsText } from './bytes.ts'
import type { Conversation } from './framing.ts'
import { codeTable, doneBy, NONE, operation, type Operations } from './operation.ts'
import { Requests } from './requests.ts'

const JOBS = codeTable('s7', {
  session: { 0xf0: 'Set up communication' },
  read: { 0x04: 'Read variable' },
  write: { 0x05: 'Write variable' },
  download: { 0x1a: 'Request download', 0x1b: 'Download block', 0x1c: 'Download ended' },
  upload: { 0x1d: 'Start upload', 0x1e: 'Upload', 0x1f: 'End upload' },
  control: { 0x28: 'Program invocation', 0x29: 'Stop PLC' }
})

/** By group and subfunction. Subfunction 0 stands for the rest of its group. */
const USER_DATA = codeTable('s7', {
  session: { 0x402: 'Subscribe to messages', 0x500: 'Password' },
  read: { 0x200: 'Cyclic read', 0x413: 'Query alarms', 0x701: 'Read clock', 0x703: 'Read clock' },
  write: { 0x108: 'Modify variable', 0x600: 'Block send', 0x700: 'Set clock' },
  control: {
    0x109: 'Force',
    0x10a: 'Breakpoint',
    0x10b: 'Leave hold',
    0x10c: 'Reset memory',
    0x407: 'Lock alarms',
    0x408: 'Unlock alarms',
    0x40b: 'Acknowledge alarm'
  },
  download: { 0xf00: 'NC download' },
  upload: { 0xf06: 'NC upload', 0xf07: 'NC upload', 0xf08: 'NC upload' },
  diagnostics: { 0x100: 'Programmer command', 0x300: 'List blocks', 0x400: 'CPU function', 0x401: 'Read system status' }
})
const CHANGE_BLOCKS = operation('s7', 'download', 'Activate or delete blocks')
const PUSH = operation('s7', 'report', 'Cyclic data, alarm or change of mode')
const ACKNOWLEDGEMENT = operation('s7', 'session', 'Acknowledgement')
const OTHER = operation('s7', 'diagnostics', 'Unknown function')

const JOB = 1
const USER = 7
const HEADER = 10
const PROGRAM_INVOCATION = 0x28

function ofUserData(bytes: Buffer, at: number, until: number, fromClient: boolean): Operations {
  if (at + 7 > until) return OTHER
  const type = bytes[at + 5]! >> 6
  const group = bytes[at + 5]! & 0x0f
  const named = USER_DATA.get((group << 8) | bytes[at + 6]!) ?? USER_DATA.get(group << 8) ?? OTHER
  if (group === 6) return doneBy(named, type === 2 ? !fromClient : fromClient)
  return type === 0 && !fromClient && group !== 0x0f ? doneBy(PUSH, false) : named
}

function ofJob(bytes: Buffer, at: number, until: number, fromClient: boolean): Operations {
  const code = at < until ? bytes[at]! : 0
  if (code === PROGRAM_INVOCATION && ['_INSE', '_INS2', '_DELE'].some((name) => holdsText(bytes, at, until, name)))
    return CHANGE_BLOCKS
  // Controllers read and write each other both ways. In a download the controller asks for the blocks.
  return doneBy(JOBS.get(code) ?? OTHER, fromClient || code > 0x05)
}

export function s7Conversation(): Conversation {
  const requests = new Requests()
  return (bytes, from, until, fromClient) => {
    const type = bytes[from + 1]!
    if (until - from < HEADER || type < JOB || type > USER) return NONE
    if (type === USER) return ofUserData(bytes, from + HEADER, until, fromClient)
    const id = big16(bytes, from + 4) * 2
    if (type === JOB) return requests.note(id + Number(fromClient), ofJob(bytes, from + HEADER, until, fromClient))
    const asked = requests.answered(id + Number(!fromClient))
    const at = from + HEADER + 2
    if (big16(bytes, from + 6) === 0 || at >= until) return asked ?? ACKNOWLEDGEMENT
    // Some clients give every request one reference, so the reply's own function comes first.
    return (bytes[at] === PROGRAM_INVOCATION ? asked : undefined) ?? ofJob(bytes, at, until, !fromClient)
  }
}
