// ISO transport over TCP (RFC 1006), which carries S7comm, S7comm-plus and MMS on one port.
import { big16 } from './bytes.ts'
import { Part, type Conversation, type Framing } from './framing.ts'
import { mmsConversation } from './mms.ts'
import { NONE, operation } from './operation.ts'
import { s7PlusConversation } from './s7-plus.ts'
import { s7Conversation } from './s7.ts'

const ENCRYPTED = operation('s7', 'session', 'Encrypted')

const HEADER = 7
const DATA = 0xf0
const LAST_FRAGMENT = 0x80
const KEEP = 0x10000

function converse(): Conversation {
  const fragments = [new Part(), new Part()]
  let s7: Conversation | undefined, plus: Conversation | undefined, mms: Conversation | undefined

  const decodeUnit: Conversation = (bytes, from, until, fromClient) => {
    if (until - from < 2) return NONE
    const first = bytes[from]!
    if (first === 0x32) return (s7 ??= s7Conversation())(bytes, from, until, fromClient)
    if (first === 0x72) return (plus ??= s7PlusConversation())(bytes, from, until, fromClient)
    if (first >= 0x14 && first <= 0x17 && bytes[from + 1] === 3 && until - from > 5) return ENCRYPTED
    return (mms ??= mmsConversation())(bytes, from, until, fromClient)
  }

  const decode: Conversation = (bytes, from, until, fromClient) => {
    if ((bytes[from + 5]! & 0xf0) !== DATA) return NONE
    const start = Math.min(from + 5 + bytes[from + 4]!, until)
    const isLast = bytes[from + 6]! >= LAST_FRAGMENT
    const part = fragments[Number(fromClient)]!
    if (isLast && part.seen === 0) return decodeUnit(bytes, start, until, fromClient)
    part.add(bytes, start, until, KEEP)
    if (!isLast) return NONE
    const size = Math.min(part.seen, KEEP)
    part.clear()
    return decodeUnit(part.bytes, 0, size, fromClient)
  }
  decode.reset = (fromClient) => {
    fragments[Number(fromClient)]!.clear()
    plus?.reset?.(fromClient)
  }
  return decode
}

export const ISO_TRANSPORT: Framing = {
  header: HEADER,
  keep: KEEP,
  sizeAt(bytes, at) {
    const size = big16(bytes, at + 2)
    return bytes[at] === 3 && bytes[at + 4]! >= 2 && size >= 5 + bytes[at + 4]! && bytes[at + 1]! < 2 ? size : 0
  },
  converse
}
