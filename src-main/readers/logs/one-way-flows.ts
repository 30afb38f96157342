// NetFlow has a record for each direction of a connection. Both must give the same link.
import type { Entry } from './entry.ts'
import { flowEntry, ICMP, ICMP6, isReply, TCP, type Flow } from './flow.ts'
import { Recent } from './recent.ts'

const FLOWS_REMEMBERED = 50_000
const [FIN, SYN, RESET, PUSH, ACK] = [1, 2, 4, 8, 16]
const LETTERS = 'FSRPA'

/** From letters such as `...A..S.`, or a number. */
export function tcpFlagsOf(text: string): number {
  if (/^\s*\d/.test(text)) return Number(text)
  let flags = 0
  for (let bit = 0; bit < LETTERS.length; bit++) if (text.includes(LETTERS[bit])) flags |= 1 << bit
  return flags
}

const isOnlySyn = (flags: number): boolean => (flags & (FIN | SYN | RESET | PUSH | ACK)) === SYN
const isOnlyReset = (flags: number): boolean => (flags & (FIN | SYN | RESET | PUSH)) === RESET

/** From all the flags that each end sent: the client asked, and the server did not agree. */
export const isRefusal = (client: number, server: number): boolean =>
  (client & (SYN | ACK)) === SYN && (server & SYN) === 0

export class OneWayFlows {
  /** Attempts that were never completed. Their answer may come from any port. */
  readonly #attempts = new Recent<boolean>(FLOWS_REMEMBERED)

  entryOf(flow: Flow, flags: number, icmpType: number): Entry {
    const { source, sourcePort, target, targetPort, protocol } = flow
    const turned = (isRefused: boolean): Entry =>
      flowEntry({
        source: target,
        sourcePort: targetPort,
        target: source,
        targetPort: sourcePort,
        protocol,
        isFromClient: true,
        isOpening: false,
        isRefused,
        note: flow.note
      })
    if ((protocol === ICMP && icmpType === 0) || (protocol === ICMP6 && icmpType === 129)) return turned(false)
    if (protocol !== TCP) return flowEntry(flow)
    if (isOnlySyn(flags)) {
      this.#attempts.set(`${source} ${sourcePort} ${target} ${targetPort}`, true)
      return flowEntry({ ...flow, isFromClient: true, isRefused: true })
    }
    if (!isOnlyReset(flags)) return flowEntry(flow)
    if (this.#attempts.get(`${target} ${targetPort} ${source} ${sourcePort}`)) return turned(true)
    return flowEntry({ ...flow, isRefused: isReply(flow), isOpening: false })
  }
}
