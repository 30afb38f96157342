// EtherNet/IP: the encapsulation around CIP messages, and implicit I/O.
import { little16, little32 } from './bytes.ts'
import { decodeCip, REPLY } from './cip.ts'
import type { Conversation, Framing } from './framing.ts'
import { codeTable, doneBy, join, NONE, operation } from './operation.ts'
import { Requests } from './requests.ts'

const COMMANDS = codeTable('enip', {
  read: { 0x04: 'List services', 0x63: 'List identity', 0x64: 'List interfaces' },
  session: {
    0x65: 'Register session',
    0x66: 'Unregister session',
    0x6f: 'Unconnected data',
    0x70: 'Connected data',
    0x72: 'Indicate status',
    0x73: 'Cancel',
    0xc8: 'Start DTLS'
  }
})
// Nothing in such a packet tells outputs from inputs. The forward open that began it does.
const IMPLICIT = operation('enip', 'report', 'Implicit I/O')

const HEADER = 24
const NOP = 0
const SEND_UNCONNECTED = 0x6f
const SEND_CONNECTED = 0x70
const CONNECTED_ITEM = 0xb1
const UNCONNECTED_ITEM = 0xb2

function converse(): Conversation {
  const requests = new Requests()
  return (bytes, from, until, fromClient) => {
    const command = little16(bytes, from)
    let found = NONE
    if (command === SEND_UNCONNECTED || command === SEND_CONNECTED)
      for (let item = from + HEADER + 8, end; item + 4 <= until; item = end) {
        const type = little16(bytes, item)
        const isConnected = type === CONNECTED_ITEM
        const at = item + (isConnected ? 6 : 4)
        end = Math.min(until, item + 4 + little16(bytes, item + 2))
        if ((!isConnected && type !== UNCONNECTED_ITEM) || at >= end) continue
        // A reply repeats the sequence count and service of a connected request, or the context of an unconnected one.
        const id = isConnected
          ? little16(bytes, item + 4) * 128 + (bytes[at]! & ~REPLY)
          : ~((little32(bytes, from + 12) ^ little32(bytes, from + 16)) & 0xfffffff)
        const isReply = bytes[at]! >= REPLY
        const asked = isReply
          ? (requests.answered(id) ?? decodeCip(bytes, at, end))
          : requests.note(id, decodeCip(bytes, at, end))
        found = join(found, doneBy(asked, fromClient !== isReply))
      }
    return found.length > 0 ? found : (COMMANDS.get(command) ?? NONE)
  }
}

export const ENIP: Framing = {
  header: HEADER,
  keep: HEADER + 0xffff,
  sizeAt(bytes, at) {
    const command = little16(bytes, at)
    const hasNoStatus = little32(bytes, at + 8) === 0
    const hasNoOptions = little32(bytes, at + 20) === 0
    const fits = command === NOP ? hasNoStatus && hasNoOptions : COMMANDS.has(command) && (hasNoStatus || hasNoOptions)
    return fits ? HEADER + little16(bytes, at + 2) : 0
  },
  converse
}

export const decodeImplicitIo: Conversation = (bytes, from, until, fromClient) => {
  if (until - from < 14 || little16(bytes, from) < 2) return NONE
  const address = little16(bytes, from + 2)
  const size = little16(bytes, from + 4)
  return (address === 0x8002 && size === 8) || (address === 0xa1 && size === 4) ? doneBy(IMPLICIT, fromClient) : NONE
}
