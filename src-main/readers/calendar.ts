export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** Midnight UTC, or NaN for a day that the calendar lacks. Years before 1900 are other systems' marks for "no time". */
export function midnightOf(year: number, month: number, day: number): number {
  if (!(year >= 1900 && year < 2200 && month >= 1 && month <= 12 && day >= 1)) return NaN
  const midnight = Date.UTC(year, month - 1, day)
  return midnight < Date.UTC(year, month, 1) ? midnight : NaN
}
