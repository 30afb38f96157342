// A pump that fills a tank, a row a minute.
import { randomNormal, seededRandom } from '../../src-main/compute/random.ts'

export const START = Date.UTC(2026, 2, 2)
export const MINUTE = 60_000
export const TAGS = ['P101_SPEED', 'FT101_FLOW', 'PT101_PRESSURE', 'IT101_CURRENT', 'TT101_TEMPERATURE']

type Row = [speed: number, flow: number, pressure: number, current: number, temperature: number]

/** `spoil` may change a row, given its number among these. */
export function tankRows(count: number, first = 0, spoil?: (values: Row, row: number) => void) {
  const random = seededRandom(first + 1)
  const noise = (size: number) => size * randomNormal(random)
  return Array.from({ length: count }, (_, row) => {
    const minute = first + row
    const speed = 1200 + 150 * Math.sin(minute / 37) + 80 * Math.sin(minute / 11) + noise(8)
    const values: Row = [
      speed,
      speed / 20 + noise(0.5),
      1 + speed / 400 + noise(0.03),
      speed / 90 + noise(0.1),
      18 + noise(0.2)
    ]
    spoil?.(values, row)
    return { time: START + minute * MINUTE, values: values.map((value) => Number(value.toFixed(3))) }
  })
}

/** The flow reads low for an hour, and later the thermometer sticks. */
export function faults(values: Row, row: number) {
  if (row >= 200 && row < 260) values[1] -= 9
  if (row >= 500 && row < 580) values[4] = 18.1
}

export const signalTable = (rows: ReturnType<typeof tankRows>, tags = TAGS) =>
  [['time', ...tags], ...rows.map(({ time, values }) => [new Date(time).toISOString(), ...values]), []].join('\n')
