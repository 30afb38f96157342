// GOOSE (IEC 61850-8-1), which a relay publishes straight over Ethernet.
import { big16 } from './bytes.ts'
import { NONE, operation, type Operations } from './operation.ts'

// A subscriber may trip a breaker on it, but every relay repeats its state all day, unasked.
const PUBLICATION = operation('goose', 'report', 'GOOSE publication')
const MANAGEMENT = operation('goose', 'diagnostics', 'GSE management')

const HEADER = 8

/** `from` is just past the EtherType, 0x88b8 or 0x88b9. */
export function decodeGoose(bytes: Buffer, from: number, until: number): Operations {
  if (until - from < HEADER + 2 || big16(bytes, from + 2) < HEADER + 2) return NONE
  const tag = bytes[from + HEADER]
  return tag === 0x61 ? PUBLICATION : tag === 0x60 || tag === 0xa0 ? MANAGEMENT : NONE
}
