// S7comm-plus, of Siemens S7-1200 and S7-1500 controllers. It has no public specification.
import { big16, big32 } from './bytes.ts'
import type { Conversation } from './framing.ts'
import { codeTable, doneBy, NONE, operation, type Operations } from './operation.ts'
import { Requests } from './requests.ts'

const FUNCTIONS = codeTable('s7', {
  session: { 0x59a: 'Abort', 0x5a9: 'Error', 0x5b3: 'Start TLS' },
  read: {
    0x4bb: 'Explore',
    0x4fc: 'Get variable',
    0x524: 'Get link',
    0x54c: 'Get variables',
    0x586: 'Get streamed variable',
    0x590: 'Get addresses'
  },
  write: {
    0x4f2: 'Set variable',
    0x506: 'Add link',
    0x51a: 'Remove link',
    0x542: 'Set variables',
    0x57c: 'Set streamed variable'
  },
  control: { 0x56b: 'Invoke' },
  download: { 0x4ca: 'Create object', 0x4d4: 'Delete object', 0x556: 'Begin sequence', 0x560: 'End sequence' }
})
const SESSION = operation('s7', 'session', 'Session or subscription')
const SET_MODE = operation('s7', 'control', 'Set operating mode')
const NOTIFICATION = doneBy(operation('s7', 'report', 'Notification'), false)
const OTHER = operation('s7', 'diagnostics', 'Unknown function')

const HEADER = 4
const DIGEST = 32
const REQUEST = 0x31
const NOTIFY = 0x33
/** These name their object first. */
const ON_OBJECT = [0x4ca, 0x4d4, 0x4f2, 0x542, 0x57c]
const SESSION_CONTAINER = 0x11d
const EXECUTION_UNIT = 0x34

/** Sessions and subscriptions are objects too, numbered in ranges of their own, and are made and set like any other. */
const isOfSession = (object: number, session: number): boolean =>
  object === SESSION_CONTAINER ||
  (object === session && session > 0xff) ||
  object >>> 28 === 7 ||
  object >>> 24 === 0x10

function requested(bytes: Buffer, at: number, until: number): Operations {
  const code = big16(bytes, at + 3)
  if (at + 18 <= until && ON_OBJECT.includes(code)) {
    const object = big32(bytes, at + 14)
    if (isOfSession(object, big32(bytes, at + 9))) return SESSION
    if (object === EXECUTION_UNIT) return SET_MODE
  }
  return FUNCTIONS.get(code) ?? OTHER
}

export function s7PlusConversation(): Conversation {
  const requests = new Requests()
  // Only the first piece of a long message names its function, and only the last has a trailer.
  const unfinished = [NONE, NONE]

  function named(bytes: Buffer, from: number, until: number): Operations {
    const at = from + HEADER + (bytes[from + HEADER] === DIGEST ? 1 + DIGEST : 0)
    if (at + 9 > until) return SESSION
    if (bytes[at] === NOTIFY) return NOTIFICATION
    const id = big16(bytes, at + 7)
    if (bytes[at] === REQUEST) return requests.note(id, requested(bytes, at, until))
    const code = big16(bytes, at + 3)
    return requests.answered(id) ?? (ON_OBJECT.includes(code) ? undefined : FUNCTIONS.get(code)) ?? SESSION
  }

  const decode: Conversation = (bytes, from, until, fromClient) => {
    const version = bytes[from + 1]!
    if (until - from < HEADER || (version > 3 && version < 0xfe)) return NONE
    if (version > 3) return SESSION
    const side = Number(fromClient)
    const found = unfinished[side]!.length > 0 ? unfinished[side]! : named(bytes, from, until)
    const hasTrailer = bytes[until - 4] === 0x72 && big16(bytes, until - 2) === 0
    unfinished[side] = hasTrailer ? NONE : found
    return found
  }
  decode.reset = (fromClient) => void (unfinished[Number(fromClient)] = NONE)
  return decode
}
