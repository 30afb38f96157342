// OPC UA binary over TCP (OPC 10000-6). The service of an encrypted message cannot be told.
import { big32, little16, little32 } from './bytes.ts'
import type { Conversation, Framing } from './framing.ts'
import { codeTable, doneBy, operation } from './operation.ts'
import { Requests } from './requests.ts'

/** By the node that names the request's encoding. Its response's is three higher. */
const SERVICES = codeTable('opcua', {
  session: {
    422: 'Find servers',
    428: 'Get endpoints',
    437: 'Register server',
    461: 'Create session',
    467: 'Activate session',
    473: 'Close session',
    479: 'Cancel'
  },
  read: {
    527: 'Browse',
    533: 'Browse next',
    554: 'Translate paths',
    560: 'Register nodes',
    566: 'Unregister nodes',
    615: 'Query',
    621: 'Query next',
    631: 'Read',
    664: 'Read history',
    751: 'Create monitored items',
    763: 'Modify monitored items',
    769: 'Set monitoring mode',
    775: 'Set triggering',
    781: 'Delete monitored items',
    787: 'Create subscription',
    793: 'Modify subscription',
    799: 'Set publishing mode',
    826: 'Publish',
    832: 'Republish',
    841: 'Transfer subscriptions',
    847: 'Delete subscriptions'
  },
  write: {
    488: 'Add nodes',
    494: 'Add references',
    500: 'Delete nodes',
    506: 'Delete references',
    673: 'Write',
    700: 'Update history'
  },
  control: { 712: 'Call' }
})
const CHANNEL = operation('opcua', 'session', 'Secure channel')
const UNREAD = operation('opcua', 'session', 'Encrypted or unknown service')

const typeOf = (name: string): number => Buffer.from(name).readUIntBE(0, 3)
const MESSAGE = typeOf('MSG')
const REVERSE_HELLO = typeOf('RHE')
const TYPES = [MESSAGE, REVERSE_HELLO, ...['HEL', 'ACK', 'ERR', 'OPN', 'CLO'].map(typeOf)]
const MORE_FOLLOWS = 'C'.charCodeAt(0)
const CHUNKS = [...Buffer.from('FCA')]
const BODY = 24
const LONGEST = 1 << 24

/** The number of a node in namespace 0, in its four-byte or its full form. */
function nodeAt(bytes: Buffer, at: number, until: number): number {
  const form = bytes[at]! & 0x3f
  if (form === 1 && at + 4 <= until && bytes[at + 1] === 0) return little16(bytes, at + 2)
  return form === 2 && at + 7 <= until && little16(bytes, at + 1) === 0 ? little32(bytes, at + 3) : 0
}

function converse(): Conversation {
  const requests = new Requests()
  // The request whose later chunks, which name no service, each end has yet to send.
  const unfinished = [-1, -1]
  let isAskedByClient = true
  return (bytes, from, until, fromClient) => {
    const type = big32(bytes, from) >>> 8
    if (type === REVERSE_HELLO) isAskedByClient = !fromClient
    if (type !== MESSAGE || until - from < BODY) return doneBy(CHANNEL, isAskedByClient)
    const id = little32(bytes, from + 20)
    const side = Number(fromClient)
    const node = unfinished[side] === id ? 0 : nodeAt(bytes, from + BODY, until)
    unfinished[side] = bytes[from + 3] === MORE_FOLLOWS ? id : -1
    const asked = SERVICES.get(node)
    const named = asked ?? SERVICES.get(node - 3)
    if (named) isAskedByClient = fromClient === (named === asked)
    return doneBy(named ? requests.note(id, named) : (requests.answered(id) ?? UNREAD), isAskedByClient)
  }
}

export const OPCUA: Framing = {
  header: 8,
  keep: 32,
  sizeAt(bytes, at) {
    const size = little32(bytes, at + 4)
    const fits = TYPES.includes(big32(bytes, at) >>> 8) && CHUNKS.includes(bytes[at + 3]!)
    return fits && size >= 8 && size <= LONGEST ? size : 0
  },
  converse
}
