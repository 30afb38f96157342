// BACnet/IP and BACnet/IPv6 (ASHRAE 135, annexes J and U). Devices are peers on one port, so each message tells who asks.
import { big16 } from './bytes.ts'
import type { Conversation } from './framing.ts'
import { codeTable, doneBy, NONE, operation, type Operations } from './operation.ts'
import { Requests } from './requests.ts'

const CONFIRMED = codeTable('bacnet', {
  session: { 24: 'Authenticate', 25: 'Request key' },
  read: {
    3: 'Get alarm summary',
    4: 'Get enrolment summary',
    5: 'Subscribe',
    12: 'Read property',
    13: 'Read property',
    14: 'Read properties',
    26: 'Read range',
    28: 'Subscribe',
    29: 'Get event information',
    30: 'Subscribe',
    33: 'Query audit log'
  },
  write: {
    8: 'Add list element',
    9: 'Remove list element',
    10: 'Create object',
    11: 'Delete object',
    15: 'Write property',
    16: 'Write properties'
  },
  control: {
    0: 'Acknowledge alarm',
    17: 'Communication control',
    20: 'Reinitialise device',
    27: 'Life safety operation'
  },
  download: { 7: 'Write file' },
  upload: { 6: 'Read file' },
  report: { 1: 'Change of value', 2: 'Event', 19: 'Text message', 31: 'Changes of value', 32: 'Audit notification' }
})

const UNCONFIRMED = codeTable('bacnet', {
  read: { 7: 'Who has', 8: 'Who is' },
  write: { 6: 'Set clock', 9: 'Set clock', 10: 'Write group', 14: 'You are' },
  report: {
    0: 'I am',
    1: 'I have',
    2: 'Change of value',
    3: 'Event',
    5: 'Text message',
    11: 'Changes of value',
    12: 'Audit notification',
    13: 'Who am I'
  }
})
const LINK = operation('bacnet', 'session', 'Link or network message')
const SET_TABLE = operation('bacnet', 'write', 'Change a routing or broadcast table')
const OTHER = operation('bacnet', 'diagnostics', 'Private transfer, terminal or unknown service')

const OVER_IPV4 = 0x81
const OVER_IPV6 = 0x82
/** Where the network header starts, by link type and function. */
const NETWORK_AT = new Map([
  [0x8104, 10],
  [0x8109, 4],
  [0x810a, 4],
  [0x810b, 4],
  [0x8201, 10],
  [0x8202, 7],
  [0x8208, 25],
  [0x820c, 7]
])
const TABLE_CHANGES = [0x8101, 0x8108, 0x820a]
const LINK_REPLIES = [0x8100, 0x8103, 0x8107, 0x8200, 0x8205, 0x8207]
const INITIALISE_ROUTES = 6
const SEGMENTED = 0x08

export function isBacnet(bytes: Buffer, from: number, until: number): boolean {
  const network = NETWORK_AT.get(big16(bytes, from)) ?? Infinity
  return from + network + 3 <= until && big16(bytes, from + 2) === until - from && bytes[from + network] === 1
}

function ofApplication(bytes: Buffer, at: number, until: number, fromClient: boolean, requests: Requests): Operations {
  if (at + 2 > until) return doneBy(LINK, fromClient)
  const first = bytes[at]!
  const type = first >> 4
  if (type === 1) return doneBy(UNCONFIRMED.get(bytes[at + 1]!) ?? OTHER, fromClient)
  const sequence = (type === 0 || type === 3) && first & SEGMENTED ? 2 : 0
  if (type === 0) {
    const service = at + 3 + sequence
    const asked = (service < until ? CONFIRMED.get(bytes[service]!) : undefined) ?? OTHER
    return doneBy(requests.note(bytes[at + 2]! * 2 + Number(fromClient), asked), fromClient)
  }
  // Either end may acknowledge a segment or abort, and says whether it is the one that was asked.
  const isFromAsker = (type === 4 || type === 7) && !(first & 1)
  const isAskedByClient = fromClient === isFromAsker
  const service = at + 2 + sequence
  const named = (type === 2 || type === 3 || type === 5) && service < until
  const asked = named
    ? (CONFIRMED.get(bytes[service]!) ?? OTHER)
    : requests.answered(bytes[at + 1]! * 2 + Number(isAskedByClient))
  return doneBy(asked ?? LINK, isAskedByClient)
}

export function bacnetConversation(): Conversation {
  const requests = new Requests()
  return (bytes, from, until, fromClient) => {
    if (until - from < 4 || (bytes[from] !== OVER_IPV4 && bytes[from] !== OVER_IPV6) || bytes[from + 1]! > 0x0c)
      return NONE
    const link = big16(bytes, from)
    const network = NETWORK_AT.get(link)
    if (network === undefined) {
      if (big16(bytes, from + 2) !== until - from) return NONE
      return doneBy(TABLE_CHANGES.includes(link) ? SET_TABLE : LINK, fromClient !== LINK_REPLIES.includes(link))
    }
    let at = from + network + 2
    if (at > until || bytes[at - 2] !== 1) return NONE
    const control = bytes[at - 1]!
    const hasDestination = control & 0x20
    if (hasDestination) at += 3 + (bytes[at + 2] ?? 0)
    if (control & 0x08) at += 3 + (bytes[at + 2] ?? 0)
    if (hasDestination) at++
    if (control < 0x80) return ofApplication(bytes, at, until, fromClient, requests)
    // With no entries, the message only asks for the table.
    return doneBy(
      at + 2 <= until && bytes[at] === INITIALISE_ROUTES && bytes[at + 1]! > 0 ? SET_TABLE : LINK,
      fromClient
    )
  }
}
