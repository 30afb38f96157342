import type { Origin } from '#shared/network.ts'

/** The last part of a path, written either way. */
export const lastPart = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path

/** `unix_socket` as `unix socket`. */
export const inWords = (term: string): string => term.replaceAll('_', ' ')

export const ORIGIN_LABELS: Record<Origin, string> = {
  observed: 'Observed',
  transferred: 'Transferred',
  accepted: 'Accepted'
}
