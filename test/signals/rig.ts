// A small made-up process: a pump fills a tank against a daily demand, beside a room that slowly warms.
import { randomNormal, seededRandom } from '../../src-main/compute/random.ts'

export const STEP = 60_000
export const START = Date.UTC(2026, 2, 2)

/** `spoil` may change a row's readings. */
export function rig({
  rows = 1500,
  seed = 1,
  from = 0,
  setPoint = 50,
  prefix = '',
  spoil = (_readings, _row) => {}
} = {}) {
  const random = seededRandom(seed)
  const noise = (size) => size * randomNormal(random)
  let [level, demand, isOn] = [setPoint, 10, 0]
  const table = Array.from({ length: rows }, (_, row) => {
    demand += 0.1 * (10 - demand) + noise(0.5)
    isOn = level < setPoint - 3 ? 1 : level > setPoint + 3 ? 0 : isOn
    const inflow = isOn && 30 - 0.1 * level + noise(0.05)
    level += 0.05 * (inflow - demand)
    const readings = {
      demand: demand + noise(0.02),
      inflow,
      level: level + noise(0.01),
      meter: 2 * demand + noise(0.04),
      outlet: 2 + 0.1 * level - 0.2 * demand + noise(0.01),
      pump: isOn,
      room: 20 + 0.002 * (from + row) + noise(0.01),
      spare: 1,
      voltage: 230 + noise(1)
    }
    spoil(readings, row)
    return readings
  })
  const times = Float64Array.from(table, (_, row) => START + (from + row) * STEP)
  const records = Int32Array.from(table, (_, row) => row + 1)
  return Object.keys(table[0]).map((name) => ({
    name: prefix + name,
    unit: '',
    times,
    records,
    values: Float64Array.from(table, (row) => row[name])
  }))
}
