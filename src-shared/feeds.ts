// A feed is the run of files that one device or export gives, and remembers how their times are read.
import type { ReadSettings } from './workspace.ts'

export type Clock = Pick<ReadSettings, 'timeZone' | 'dateOrder' | 'clockOffset'>

export interface Feed {
  id: number
  name: string
  clock: Clock
  imports: number
  /** Its imports that were read with another clock than it has now. */
  readOtherwise: number
}

/** A century, in seconds: a clock that was reset counts from 1970. */
export const LARGEST_OFFSET = 36_525 * 86_400

export const clockOf = ({ timeZone, dateOrder, clockOffset }: Clock): Clock => ({
  timeZone,
  dateOrder,
  clockOffset: clockOffset || undefined
})

export const isSameClock = (a: Clock, b: Clock): boolean => JSON.stringify(clockOf(a)) === JSON.stringify(clockOf(b))

const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 }

export const OFFSET_ADVICE = 'Give the time to add, with its units, such as +1h, -90s or +2d3h15m.'

/** Seconds, or null if it is no offset. A bare number could mean any unit. */
export function parseOffset(text: string): number | null {
  const bare = text.replace(/\s/g, '').replace('−', '-')
  if (/^[+-]?0*$/.test(bare)) return 0
  const parts = /^([+-]?)(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m(?:in)?)?(?:(\d+)s)?$/i.exec(bare)
  if (!parts) return null
  const seconds = Object.values(UNITS).reduce((sum, unit, i) => sum + unit * Number(parts.at(i + 2) ?? 0), 0)
  if (seconds > LARGEST_OFFSET) return null
  return parts[1] === '-' ? 0 - seconds : seconds
}

export function formatOffset(seconds: number): string {
  let rest = Math.abs(seconds)
  const parts = Object.entries(UNITS).map(([letter, unit]) => {
    const count = Math.floor(rest / unit)
    rest -= count * unit
    return count ? `${count}${letter}` : ''
  })
  return seconds ? `${seconds < 0 ? '-' : '+'}${parts.join('')}` : '0'
}

export const clockInWords = ({ timeZone, dateOrder, clockOffset }: Clock): string =>
  [
    timeZone,
    ...(dateOrder ? [dateOrder === 'dmy' ? 'day first' : 'month first'] : []),
    ...(clockOffset ? [`clock offset ${formatOffset(clockOffset)}`] : [])
  ].join(', ')
