// IEC 60870-5-104. The type of a message and its cause of transmission tell the operation and who began it.
import type { Framing } from './framing.ts'
import { codeTable, doneBy, operation, type Operations } from './operation.ts'

const COMMANDS = codeTable('iec104', {
  control: {
    45: 'Single command',
    46: 'Double command',
    47: 'Step command',
    58: 'Single command',
    59: 'Double command',
    60: 'Step command',
    105: 'Reset process'
  },
  write: {
    48: 'Set point',
    49: 'Set point',
    50: 'Set point',
    51: 'Bit string',
    61: 'Set point',
    62: 'Set point',
    63: 'Set point',
    64: 'Bit string',
    103: 'Set clock',
    110: 'Set parameter',
    111: 'Set parameter',
    112: 'Set parameter',
    113: 'Activate parameter'
  },
  read: { 100: 'Interrogation', 101: 'Counter interrogation', 102: 'Read' },
  session: { 104: 'Test', 106: 'Delay acquisition', 107: 'Test' }
})
const ANSWER = operation('iec104', 'read', 'Interrogated data')
const SPONTANEOUS = operation('iec104', 'report', 'Spontaneous or periodic data')
const LINK = operation('iec104', 'session', 'Link control')
const SECURITY = operation('iec104', 'session', 'Authentication')
const FILE_IN = operation('iec104', 'download', 'File to the station')
const FILE_OUT = operation('iec104', 'upload', 'File from the station')
const DIRECTORY = operation('iec104', 'read', 'File directory')
const OTHER = operation('iec104', 'diagnostics', 'Unknown or private type')

const HEADER = 6
const UNNUMBERED = [0x07, 0x0b, 0x13, 0x23, 0x43, 0x83]

const isAsking = (cause: number): boolean => cause === 5 || cause === 6 || cause === 8
const isConfirming = (cause: number): boolean =>
  cause === 7 || cause === 9 || cause === 10 || (cause >= 44 && cause <= 47)

function ofFile(type: number, cause: number, fromClient: boolean): Operations {
  if (type >= 126 || (type === 122 && cause === 5)) return DIRECTORY
  const isFromReceiver = type === 122 || type === 124
  return isFromReceiver === fromClient ? FILE_OUT : FILE_IN
}

function decode(bytes: Buffer, from: number, _until: number, fromClient: boolean): Operations {
  if (bytes[from + 2]! & 1) return LINK
  const type = bytes[from + HEADER]!
  const cause = bytes[from + HEADER + 2]! & 0x3f
  const command = COMMANDS.get(type)
  if (command) return doneBy(command, isAsking(cause) ? fromClient : isConfirming(cause) ? !fromClient : true)
  if ((type >= 1 && type <= 41) || type === 70)
    return cause === 5 || (cause >= 20 && cause <= 41) ? doneBy(ANSWER, !fromClient) : doneBy(SPONTANEOUS, fromClient)
  if (type >= 81 && type <= 95) return SECURITY
  return type >= 120 && type <= 127 ? ofFile(type, cause, fromClient) : OTHER
}

export const IEC104: Framing = {
  header: HEADER,
  keep: 16,
  sizeAt(bytes, at) {
    if (bytes[at] !== 0x68) return 0
    const length = bytes[at + 1]!
    const control = bytes[at + 2]!
    if (control & 1) return length === 4 && (control === 1 || UNNUMBERED.includes(control)) ? HEADER : 0
    return length >= 8 && length <= 253 && !(bytes[at + 4]! & 1) ? 2 + length : 0
  },
  converse: () => decode
}
