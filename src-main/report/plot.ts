// A signal against what was expected of it, as a vector drawing.
import { ticks } from 'd3-array'
import type { Period } from '#shared/events.ts'
import { formatTime } from '#shared/format.ts'
import { linesOf, periodShown, roomyRange, type Line } from '#shared/plot-lines.ts'
import { expectationInWords, formatValue, plotInWords } from '#shared/signal-wording.ts'
import type { Plot } from '#shared/signals.ts'
import { GREY, heightOf, LEFT, STYLE, WIDTH, type Pages } from './pages.ts'
import { SEVERITY_LOOKS } from './rows.ts'

const AXIS_WIDTH = 52
const HEIGHT = 84
const AXIS_HEIGHT = 14
const ALARM = SEVERITY_LOOKS.critical.colour
const EPISODE = '#f8e9e8'
const FRAME = { left: LEFT + AXIS_WIDTH, width: WIDTH - AXIS_WIDTH }

export const PLOT_KEY =
  'In a plot, the solid line is measured and the dashed line expected. Grey is the normal band, the bar on top marks the finding, and dots are its values outside the band.'

/** The rows of each unbroken stretch of a line. */
function stretchesOf(line: Line): number[][] {
  const stretches: number[][] = []
  line.forEach((value, row) => {
    if (value === null) return
    if ((line[row - 1] ?? null) === null) stretches.push([])
    stretches.at(-1)?.push(row)
  })
  return stretches
}

function drawFrame(pages: Pages, plot: Plot, episode: Period, { from, until }: Period): void {
  const { times, measured, expected, low, high, outside } = linesOf(plot, episode)
  const values = [...measured, ...low, ...high].filter((value) => value !== null)
  const [least, most] = values.length ? roomyRange(Math.min(...values), Math.max(...values)) : [0, 1]
  const top = pages.y
  const x = (time: number): number => FRAME.left + (FRAME.width * (time - from)) / (until - from)
  const y = (value: number): number => top + (HEIGHT * (most - value)) / (most - least)
  const along = (line: Line, rows: number[]): string =>
    rows.map((row) => `${x(times[row]).toFixed(2)} ${y(line[row]!).toFixed(2)}`).join('L')
  // A lone value is drawn as a line of no length, which round ends turn into a dot.
  const pathOf = (line: Line, stretches = stretchesOf(line)): string =>
    stretches.map((rows) => `M${along(line, [rows[0], ...rows])}`).join('')

  const width = Math.max(1.5, x(episode.until) - x(episode.from))
  pages.box(x(episode.from), top, width, HEIGHT, EPISODE)
  pages.box(x(episode.from), top, width, 2, ALARM)
  for (const tick of values.length ? ticks(least, most, 4) : []) {
    pages.box(FRAME.left, y(tick), FRAME.width, 0.3, GREY.line)
    pages.label({ text: formatValue(tick), style: STYLE.note, align: 'right' }, LEFT, y(tick) - 5.5, AXIS_WIDTH - 4)
  }
  pages.box(FRAME.left, top + HEIGHT, FRAME.width, 0.5, GREY.soft)
  const band = stretchesOf(high).map((rows) => `M${along(high, rows)}L${along(low, rows.toReversed())}Z`)
  pages.area(band.join(''), GREY.line)
  pages.line(pathOf(expected), GREY.soft, 0.6, 2)
  pages.line(pathOf(measured), GREY.ink, 0.8)
  const dots = stretchesOf(outside).flatMap((rows) => rows.map((row) => [row]))
  pages.line(pathOf(outside, dots), ALARM, 2.2)
}

export function drawPlot(pages: Pages, title: string, plot: Plot, episode: Period, zone: string): void {
  const period = periodShown(plot, episode)
  const heading = pages.set([{ text: `${title}${plot.unit && `, in ${plot.unit}`}`, style: STYLE.column }], {
    padding: 4
  })
  const words = pages.set([
    { text: `${plotInWords(plot, period, zone)} ${expectationInWords(plot)}`, style: STYLE.small }
  ])
  pages.keepTogether(heightOf([heading, words]) + HEIGHT + AXIS_HEIGHT)
  pages.draw(heading)
  pages.keepTogether(HEIGHT + AXIS_HEIGHT)
  drawFrame(pages, plot, episode, period)
  pages.y += HEIGHT
  const mark = (time: number, align?: 'right'): void =>
    pages.label({ text: formatTime(time, zone), style: STYLE.note, align }, FRAME.left, pages.y + 2, FRAME.width)
  mark(period.from)
  mark(period.until, 'right')
  pages.y += AXIS_HEIGHT
  pages.draw(words)
}
