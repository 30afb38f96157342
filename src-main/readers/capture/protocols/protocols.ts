// The industrial protocols, by the port that their servers listen on.
import { overDatagrams, overStream, type Protocol } from './framing.ts'
import { MODBUS } from './modbus.ts'

export type { Decoder, Protocol } from './framing.ts'
export { decodeGoose } from './goose.ts'
export type { Operation } from './operation.ts'

const BY_PORT = {
  tcp: new Map([[502, overStream(MODBUS)]]),
  udp: new Map([[502, overDatagrams(MODBUS)]])
}

export function protocolOn(transport: 'tcp' | 'udp', port: number): Protocol | undefined {
  return BY_PORT[transport].get(port)
}
