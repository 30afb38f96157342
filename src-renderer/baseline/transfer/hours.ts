// The hours that hold events, as something to choose from and to draw.
import type { Period } from '#shared/events.ts'
import { formatTime } from '#shared/format.ts'
import type { ActiveHour } from '#shared/workspace.ts'

export const HOUR = 3_600_000

/** Places in the list of active hours; both are included. */
export interface HourRange {
  first: number
  last: number
}

export const dayOf = (time: number, zone: string): string => formatTime(time, zone).split(' ')[0]

export const periodOf = (hours: ActiveHour[], { first, last }: HourRange): Period => ({
  from: hours[first].start,
  until: hours[last].start + HOUR
})

/** Every hour, if the period holds none. */
export function rangeOf(hours: ActiveHour[], period: Period | null): HourRange {
  const within = ({ start }: ActiveHour): boolean => !!period && start >= period.from && start < period.until
  const first = hours.findIndex(within)
  return first < 0 ? { first: 0, last: hours.length - 1 } : { first, last: hours.findLastIndex(within) }
}

/** The place of the last active hour of each day that has one. */
export function dayEnds(hours: ActiveHour[], zone: string): number[] {
  return [...new Map(hours.map(({ start }, place) => [dayOf(start, zone), place])).values()]
}

export interface Timeline {
  /** Where each hour's bar starts, in bar widths. */
  positions: number[]
  gaps: { position: number; width: number; hours: number }[]
  width: number
}

/** A longer silence is folded, or a log with a gap of months would be all gap. */
const LONGEST_DRAWN_GAP = 12

export function timelineOf(hours: ActiveHour[]): Timeline {
  const gaps: Timeline['gaps'] = []
  const foldedWidth = Math.min(LONGEST_DRAWN_GAP, Math.max(0.5, hours.length / 40))
  let width = 0
  const positions = hours.map(({ start }, place) => {
    const silent = place && (start - hours[place - 1].start) / HOUR - 1
    const folded = silent > LONGEST_DRAWN_GAP
    if (folded) gaps.push({ position: width, width: foldedWidth, hours: silent })
    width += (folded ? foldedWidth : silent) + 1
    return width - 1
  })
  return { positions, gaps, width }
}
