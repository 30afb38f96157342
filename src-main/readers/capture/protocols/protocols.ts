// The industrial protocols, by the port that their servers listen on or by how their messages start.
import { bacnetConversation, isBacnet } from './bacnet.ts'
import { DNP3 } from './dnp3.ts'
import { decodeImplicitIo, ENIP } from './enip.ts'
import { overDatagrams, overStream, perDatagram, type Framing, type Protocol } from './framing.ts'
import { IEC104 } from './iec104.ts'
import { ISO_TRANSPORT } from './iso-transport.ts'
import { MODBUS } from './modbus.ts'
import { OPCUA } from './opcua.ts'

export type { Decoder, Protocol } from './framing.ts'
export { decodeGoose } from './goose.ts'
export type { Operation } from './operation.ts'

const bacnet = perDatagram(bacnetConversation)

const BY_PORT = {
  tcp: new Map([
    [102, overStream(ISO_TRANSPORT)],
    [502, overStream(MODBUS)],
    [2404, overStream(IEC104)],
    [4840, overStream(OPCUA)],
    [20000, overStream(DNP3)],
    [44818, overStream(ENIP)]
  ]),
  udp: new Map([
    [502, overDatagrams(MODBUS)],
    [2222, perDatagram(() => decodeImplicitIo)],
    [20000, overDatagrams(DNP3)],
    [44818, overDatagrams(ENIP)],
    // Each BACnet network on one wire takes the next port.
    ...Array.from({ length: 16 }, (_, network) => [47808 + network, bacnet] as const)
  ])
}

export function protocolOn(transport: 'tcp' | 'udp', port: number): Protocol | undefined {
  return BY_PORT[transport].get(port)
}

const starts = (framing: Framing, bytes: Buffer, from: number, until: number): boolean =>
  from + framing.header <= until && framing.sizeAt(bytes, from) > 0

const IEC104_START = Buffer.from('680407000000', 'hex')
const ENIP_REGISTER = Buffer.from('650004000000000000000000', 'hex')

const opensWith = (start: Buffer, size: number, bytes: Buffer, from: number, until: number): boolean =>
  until - from === size && start.compare(bytes, from, from + start.length) === 0

/** The protocol of a flow on any port, where its first payload leaves no doubt. */
export function protocolOf(transport: 'tcp' | 'udp', bytes: Buffer, from: number, until: number): Protocol | undefined {
  if (starts(DNP3, bytes, from, until)) return protocolOn(transport, 20000)
  if (transport === 'udp') return isBacnet(bytes, from, until) ? bacnet : undefined
  if (starts(OPCUA, bytes, from, until)) return protocolOn(transport, 4840)
  if (opensWith(IEC104_START, 6, bytes, from, until)) return protocolOn(transport, 2404)
  return opensWith(ENIP_REGISTER, 28, bytes, from, until) ? protocolOn(transport, 44818) : undefined
}
