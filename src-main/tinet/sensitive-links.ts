// Links that would give an intruder a hold on the plant. A source's word is not enough to make one of them normal.
import type { LinkEnds } from '#shared/events.ts'
import { Knowledge } from '../detect/knowledge.ts'
import { splitSocket } from '../network/addresses.ts'
import { findEntity, type Network } from '../network/network.ts'

const DOWNLOADS = 'It can change the program of a device.'
const UPLOADS = "It can move a device's program or files."
const PROBES = 'It can probe a device or use functions whose effect is unknown.'
const CONTROLS = 'It can write to or control equipment.'
const INJECTS = 'It can put code into another program.'
const REMOTE = 'It gives remote access.'

const words = (list: string): RegExp => new RegExp(`(?:^|[^a-z])(?:${list})(?:s|es|ed|ing)?(?![a-z])`)

/** The first that fits applies. */
const BY_RELATION: [RegExp, string][] = [
  [/inject|remote.?thread|ptrace|hollow|tamper|process_vm_write/, INJECTS],
  [words('rdp|ssh|smb|vnc|telnet|winrm|wmi|psexec|rlogin|rsh|vpn|teamviewer|anydesk|remote|logon|login'), REMOTE],
  [/download|program|firmware|flash/, DOWNLOADS],
  [/upload/, UPLOADS],
  [/write|control|operate|command|setpoint|restart|reboot/, CONTROLS],
  [/diagnostic/, PROBES],
  [words('set|stop|start|reset|force|select|call|config|configure'), CONTROLS]
]

/** Where a log names an industrial protocol but not the operation, the operation may be a write. */
const INDUSTRIAL = words('modbus|dnp3|s7|s7comm|iec104|iec61850|mms|goose|enip|cip|bacnet|opcua|profinet|fins')
const HARMLESS = words('read|poll|browse|subscribe|report|discover|session|refused')

const BY_PORT = new Map<string, string>([
  ...[22, 23, 445, 512, 513, 514, 3389, 5900, 5901, 5938, 5985, 5986].map((port) => [String(port), REMOTE] as const),
  ...[102, 502, 802, 1962, 2222, 2404, 4840, 9600, 20000, 34964, 44818, 47808].map(
    (port) => [String(port), CONTROLS] as const
  )
])

/** Writing to these stays on one computer. */
const LOCAL_TYPES = ['file', 'dll', 'registry', 'pipe', 'unix_socket', 'domain']

const hazardByRelation = new Map<string, string | undefined>()

function namedHazard(relation: string): string | undefined {
  if (!hazardByRelation.has(relation))
    hazardByRelation.set(relation, BY_RELATION.find(([pattern]) => pattern.test(relation))?.[1])
  return hazardByRelation.get(relation)
}

/** Why the link needs an approval of its own, or null. */
export function hazardOf({
  relation,
  target,
  targetType
}: Pick<LinkEnds, 'relation' | 'target' | 'targetType'>): string | null {
  if (LOCAL_TYPES.includes(targetType)) return null
  const named = namedHazard(relation)
  if (targetType === 'process')
    return named === INJECTS || named === REMOTE ? named : /write/.test(relation) ? INJECTS : null
  if (named) return named
  if (HARMLESS.test(relation)) return null
  const socket = splitSocket(target)
  if (socket && /^(?:127\.|::1$|localhost$)/.test(socket.host) && BY_PORT.get(socket.port) === REMOTE) return null
  const port = socket?.port ?? /(?:^|[^a-z0-9])(?:tcp|udp)\D?(\d+)$/.exec(relation)?.[1]
  return INDUSTRIAL.test(relation) ? CONTROLS : (BY_PORT.get(port ?? '') ?? null)
}

export const givesRemoteAccess = (ends: LinkEnds): boolean => hazardOf(ends) === REMOTE

const knowledge = new Knowledge()

/** An intruder's tool at the source looks like any other program that only the source has, bar where it lies. */
export function strayProgram(ends: LinkEnds, shown: Network): string | null {
  const isStray = knowledge
    .rulesFor(ends)
    .some(({ holds, actor }) => holds && findEntity(shown, 'process', actor ? ends.source : ends.target) < 0)
  return isStray ? 'This site has not shown this program, and any user could have put it in its folder.' : null
}
