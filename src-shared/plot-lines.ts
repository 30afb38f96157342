// The lines of a plot, the same in the window and the report.
import type { Period } from './events.ts'
import type { Plot } from './signals.ts'

export type Line = (number | null)[]

export interface PlotLines {
  times: number[]
  measured: Line
  expected: Line
  low: Line
  high: Line
  /** The episode's values outside the normal band. Noise strays there now and then too, and gets no mark. */
  outside: Line
}

/** A pause this many times the usual one is a gap, which no line may bridge. */
const GAP_PAUSES = 10

export function linesOf(plot: Plot, episode?: Period): PlotLines {
  const pauses = plot.times.slice(1).map((time, row) => time - plot.times[row])
  // Thinning keeps neighbouring rows too, so the median would be too short.
  const usual = pauses.toSorted((a, b) => a - b)[Math.floor(0.75 * (pauses.length - 1))]
  const rows = plot.times.flatMap((_, row) => (pauses[row] > GAP_PAUSES * usual ? [row, null] : [row]))
  const [measured, expected] = [plot.measured, plot.expected].map((line) =>
    rows.map((row) => (row === null ? null : line[row]))
  )
  const shifted = (by: number): Line => expected.map((value) => (value === null ? null : value + by))
  const times = rows.map((row, at) => (row === null ? plot.times[rows[at - 1]!] + usual : plot.times[row]))
  const isMarked = (at: number): boolean =>
    !!episode &&
    times[at] >= episode.from &&
    times[at] <= episode.until &&
    Math.abs(departureOf(measured[at], expected[at])) > plot.band
  return {
    times,
    measured,
    expected,
    low: shifted(-plot.band),
    high: shifted(plot.band),
    outside: measured.map((value, at) => (isMarked(at) ? value : null))
  }
}

export const departureOf = (measured: number | null, expected: number | null): number =>
  measured === null || expected === null ? 0 : measured - expected

/** With some room around it. A constant signal gets a range too. */
export function roomyRange(least: number | null, most: number | null): [number, number] {
  if (least === null || most === null) return [0, 1]
  const room = 0.08 * (most - least || Math.abs(most) || 1)
  return [least - room, most + room]
}

/** What a finding's plot opens on: its own rows, and the whole episode even where no row was kept. */
export function periodShown({ times }: Plot, episode: Period): Period {
  const from = Math.min(times.at(0) ?? Infinity, episode.from)
  return { from, until: Math.max(times.at(-1) ?? 0, episode.until, from + 1000) }
}
