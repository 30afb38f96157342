// What a link means for cause and effect, going by its relation and the kinds of its ends.
import type { LinkEnds } from '#shared/events.ts'
import { addressScope, splitSocket } from '../network/addresses.ts'

export const isStart = ({ relation }: LinkEnds): boolean => relation === 'spawn'

/** From here on, the target does the actor's bidding. */
export const takesOver = (ends: LinkEnds): boolean => isStart(ends) || /remote_thread|ptrace|inject/.test(ends.relation)

/** The computer or server that a link reaches over the network, if it does. */
export function hostReached({ relation, target, targetType }: LinkEnds): string | null {
  if (/^(?:accept|listen|has_|resolve|logon$|clear_log)/.test(relation)) return null
  if (targetType === 'socket') return splitSocket(target)?.host ?? target
  return targetType === 'host' || targetType === 'domain' ? target : null
}

export const isOutside = (host: string, { targetType }: LinkEnds): boolean =>
  targetType === 'domain' || addressScope(host) === 'public'

export const changesEquipment = ({ relation }: LinkEnds): boolean => /_(?:write|control|download)$/.test(relation)

/** What ties links together: a program is the file that it was started from on its own computer, and a socket is its host. */
export function jointOf(type: string, name: string, computer = ''): string {
  if (type === 'socket' || type === 'host') return `host ${(type === 'socket' && splitSocket(name)?.host) || name}`
  return `${type === 'process' || type === 'dll' ? 'file' : type} ${name} ${computer}`
}
