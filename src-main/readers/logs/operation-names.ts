// Zeek and Suricata name a Modbus or DNP3 function where a packet has its code.
import type { Kind } from '../capture/protocols/operation.ts'

type Names = [Kind, RegExp][]

const NAMES: Record<'modbus' | 'dnp3', Names> = {
  modbus: [
    // Zeek calls all of Schneider's own traffic PROGRAM_UNITY or PROGRAM_CONCEPT, though most of it is polling.
    ['diagnostics', /exception_?status|excstatus|unity|concept/i],
    ['write', /write|wr(?:sing|mult|file|reg)/i],
    ['read', /^(?:read|rd)/i],
    ['download', /^program|firmware/i]
  ],
  dnp3: [
    ['report', /^unsolicited/i],
    ['session', /^(?:confirm|enable|disable|delay|record_current|authenticate_(?!file))/i],
    ['read', /^read/i],
    ['write', /^(?:write|assign)/i],
    ['control', /select|operate|freeze|restart|^(?:initialize|start|stop)/i],
    ['download', /config|delete/i]
  ]
}

export const operationNamed = (protocol: keyof typeof NAMES, name: string): string =>
  `${protocol}_${NAMES[protocol].find(([, pattern]) => pattern.test(name))?.[0] ?? 'diagnostics'}`
