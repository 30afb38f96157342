// How times and counts are written, the same in the window, the terminal and the report.

const clocks = new Map<string, Intl.DateTimeFormat>()

function clockFor(timeZone: string): Intl.DateTimeFormat {
  let clock = clocks.get(timeZone)
  if (!clock) {
    // Swedish is the locale that writes dates the ISO way.
    clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' })
    clocks.set(timeZone, clock)
  }
  return clock
}

/** `2026-03-02 14:05:09 Europe/Oslo`. Every time shows its zone. */
export const formatTime = (time: number, timeZone: string): string => `${clockFor(timeZone).format(time)} ${timeZone}`

export const formatCount = (count: number): string => count.toLocaleString('en-US')

/** `1 link`, `2,048 links`. */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`

export const formatShare = (share: number): string => `${Math.round(share * 100)}%`

export function isTimeZone(name: string): boolean {
  try {
    clockFor(name)
    return true
  } catch {
    return false
  }
}

/** `45 minutes`, `7 hours`, `12 days`. */
export function formatDuration(milliseconds: number): string {
  const minutes = milliseconds / 60_000
  if (minutes < 120) return counted(Math.round(minutes), 'minute')
  return minutes < 48 * 60 ? counted(Math.round(minutes / 60), 'hour') : counted(Math.round(minutes / 1440), 'day')
}
