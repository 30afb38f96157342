// Messages of each protocol, built from their specifications.
import { dnp3Crc } from '../../../../src-main/readers/capture/protocols/dnp3.ts'

export const hex = (...parts: string[]): Buffer => Buffer.from(parts.join('').replaceAll(' ', ''), 'hex')
const sizeOf = (text: string): number => hex(text).length
const big = (value: number, width: number): string => value.toString(16).padStart(2 * width, '0')
const little = (value: number, width: number): string => hex(big(value, width)).reverse().toString('hex')
export const ascii = (text: string): string => Buffer.from(text).toString('hex')

export const modbus = (pdu: string): string => `0007 0000 ${big(sizeOf(pdu) + 1, 2)} 01 ${pdu}`

const checked = (block: string): string => block + little(dnp3Crc(hex(block), 0, sizeOf(block)), 2)
export function dnp3(data: string, isMaster = true): string {
  const header = `0564 ${big(sizeOf(data) + 5, 1)} ${isMaster ? 'c4 0400 0300' : '44 0300 0400'}`
  return [header, ...(data.replaceAll(' ', '').match(/.{1,32}/g) ?? [])].map(checked).join('')
}

export const iec104 = (type: number, cause: number): string =>
  `680e 0000 0000 ${big(type, 1)} 01 ${big(cause, 1)}00 0100 010000 01`

export const cotp = (data: string, isLast = true): string =>
  `0300 ${big(sizeOf(data) + 7, 2)} 02f0 ${isLast ? 80 : '00'} ${data}`
export const s7 = (type: number, parameters: string): string =>
  `32 ${big(type, 1)} 0000 0009 ${big(sizeOf(parameters), 2)} 0000 ${type === 2 || type === 3 ? '0000' : ''} ${parameters}`
export const s7Plus = (opcode: string, code: string, object: string): string =>
  cotp(`7202 0012 ${opcode} 0000 ${code} 0000 0005 70000e4d 34 ${object} 72020000`)

export const ber = (tag: string, content: string): string => `${tag} ${big(sizeOf(content), 1)} ${content}`
export const mms = (...pdus: string[]): string =>
  cotp('01000100' + ber('61', pdus.map((pdu) => ber('30', '020103' + ber('a0', pdu))).join('')))
export const mmsRequest = (service: string, content = ''): string => ber('a0', '020109' + ber(service, content))

export const enip = (command: number, data = ''): string =>
  `${little(command, 2)} ${little(sizeOf(data), 2)} ${'00'.repeat(20)} ${data}`
export const unconnected = (cip: string): string =>
  enip(0x6f, `00000000 0000 0200 00000000 b200 ${little(sizeOf(cip), 2)} ${cip}`)
export const connected = (count: number, cip: string): string =>
  enip(0x70, `00000000 0000 0200 a100 0400 01020304 b100 ${little(sizeOf(cip) + 2, 2)} ${little(count, 2)} ${cip}`)
export const routed = (cip: string): string => `52 02 2006 2401 07e9 ${little(sizeOf(cip), 2)} ${cip} 0100 0100`
export const onTag = (service: string): string => `${service} 02 9102 ${ascii('AB')} 0100`
export const pccc = (code: string): string => `4b 02 2067 2401 07 0100 01020304 0f 00 0100 ${code}`
export const forwardOpen = (size: number, transport: string): string =>
  `54 02 2006 2401 ${'00'.repeat(26)} ${little(0x4800 + size, 2)} 00000000 0a48 ${transport} 00`
export function bundle(...members: string[]): string {
  const offsets = members.map((_, index) =>
    little(2 + 2 * members.length + sizeOf(members.slice(0, index).join('')), 2)
  )
  return `0a 02 2002 2401 ${little(members.length, 2)} ${offsets.join('')} ${members.join('')}`
}

export const bacnet = (apdu: string, network = '0104'): string =>
  `810a ${big(sizeOf(network + apdu) + 4, 2)} ${network} ${apdu}`

export const opcua = (type: string, body: string): string => `${ascii(type)} ${little(sizeOf(body) + 8, 4)} ${body}`
export const service = (node: number, request: number, chunk = 'F'): string =>
  opcua(`MSG${chunk}`, `${'00'.repeat(12)} ${little(request, 4)} 0100 ${little(node, 2)} ${'ab'.repeat(40)}`)
