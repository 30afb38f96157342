// The plants' process: an intake pump fills a raw-water tank, a filter and chlorine dosing treat what leaves it, and a
// pump with a drive serves the town from the clearwell.
import { clamp } from '../compute/logistic.ts'
import { randomNormal, seededRandom } from '../compute/random.ts'
import { DAY, HOUR, MINUTE } from '../network/buckets.ts'
import { NEXT_DAY } from './episodes.ts'
import { SITES, type SiteId } from './sites.ts'

export const PROCESS_STEP = 10 * MINUTE

/** Each sensor's tag at the two sites, and its noise. */
export const SENSORS = {
  intakeRunning: { vendor: 'REF_INTAKE_PUMP_RUN', new: 'P101.Intake_Pump.Run', noise: 0 },
  intakeFlow: { vendor: 'REF_INTAKE_FLOW', new: 'FT101.Intake.Flow', noise: 1.5 },
  intakePressure: { vendor: 'REF_INTAKE_PRESSURE', new: 'PT101.Intake.Pressure', noise: 0.015 },
  intakeCurrent: { vendor: 'REF_INTAKE_CURRENT', new: 'IT101.Intake.Current', noise: 0.3 },
  rawLevel: { vendor: 'REF_RAW_TANK_LEVEL', new: 'LT102.Raw_Tank.Level', noise: 0.01 },
  filterValve: { vendor: 'REF_FILTER_VALVE', new: 'ZT201.Filter.Valve', noise: 0.3 },
  filterFlow: { vendor: 'REF_FILTER_FLOW', new: 'FT201.Filter.Flow', noise: 1 },
  filterLoss: { vendor: 'REF_FILTER_HEAD_LOSS', new: 'PDT201.Filter.Head_Loss', noise: 0.3 },
  dosingStrokes: { vendor: 'REF_DOSING_STROKES', new: 'SC301.Dosing.Strokes', noise: 0.4 },
  dosingFlow: { vendor: 'REF_DOSING_FLOW', new: 'FT301.Dosing.Flow', noise: 0.02 },
  chlorine: { vendor: 'REF_CHLORINE_RESIDUAL', new: 'AT302.Chlorine.Residual', noise: 0.02 },
  clearLevel: { vendor: 'REF_CLEARWELL_LEVEL', new: 'LT401.Clearwell.Level', noise: 0.01 },
  supplySpeed: { vendor: 'REF_SUPPLY_PUMP_SPEED', new: 'SC501.Supply_Pump.Speed', noise: 2 },
  supplyPower: { vendor: 'REF_SUPPLY_PUMP_POWER', new: 'JT501.Supply_Pump.Power', noise: 0.15 },
  supplyFlow: { vendor: 'REF_SUPPLY_FLOW', new: 'FT501.Supply.Flow', noise: 1 },
  supplyPressure: { vendor: 'REF_SUPPLY_PRESSURE', new: 'PT501.Supply.Pressure', noise: 0.02 }
} satisfies Record<string, Record<SiteId, string> & { noise: number }>
type Sensor = keyof typeof SENSORS

/** Flows are in m³/h, levels in m, pressures in bar and chlorine in mg/l. */
const SET_POINTS = {
  vendor: { demand: 160, intake: 300, rawLow: 2, rawHigh: 3.5, clearLevel: 4, dose: 1.5, pressure: 4.5 },
  new: { demand: 140, intake: 270, rawLow: 1.8, rawHigh: 3.2, clearLevel: 3.6, dose: 1.35, pressure: 4.1 }
}
/** In m². */
const AREAS = { raw: 120, clearwell: 150 }

/** On the new site's next day, by its hours: the dosing pump loses its prime, and a flow is reported too low. */
export const UPSETS = {
  fault: { sensor: 'dosingFlow', from: 6, until: 8.5, share: 0.6 },
  spoof: { sensor: 'supplyFlow', from: 21.7, until: 23.2, share: 0.75 }
} satisfies Record<string, { sensor: Sensor; from: number; until: number; share: number }>

/** A row is its time, and then a reading for each of the sensors. A longer run begins with the shorter one. */
export function simulateProcess(site: SiteId, days: number, seed: number, hasUpsets = false): number[][] {
  const random = seededRandom(2 * seed + Number(site === 'new'))
  const set = SET_POINTS[site]
  const hours = PROCESS_STEP / HOUR
  const state = { raw: set.rawHigh, clear: set.clearLevel, running: 0, whim: 0, chlorine: 0.6 * set.dose }
  return Array.from({ length: (days * DAY) / PROCESS_STEP }, (_, row) => {
    const hour = (row * PROCESS_STEP) / HOUR - 24 * NEXT_DAY
    const shareIn = ({ from, until, share }: (typeof UPSETS)[keyof typeof UPSETS]): number =>
      hasUpsets && hour >= from && hour < until ? share : 1
    const wave = (period: number, peak: number): number => Math.cos((2 * Math.PI * (hour - peak)) / period)

    state.whim = 0.7 * state.whim + 0.025 * randomNormal(random)
    const demand = set.demand * (1 + 0.2 * wave(24, 14) + 0.15 * wave(12, 7.5) + state.whim)
    const treated = clamp(0.6 * demand + 0.4 * set.demand + 120 * (set.clearLevel - state.clear), 0, set.intake)
    if (state.raw < set.rawLow) state.running = 1
    else if (state.raw > set.rawHigh) state.running = 0
    const intake = state.running * (set.intake - 4 * state.raw)
    // The solution holds 125 g of chlorine a litre.
    const ordered = (set.dose * treated) / 125
    const dosed = ordered * shareIn(UPSETS.fault)
    // The water stays in the contact tank for about an hour.
    state.chlorine += 0.15 * ((0.6 * set.dose * dosed) / ordered - state.chlorine)
    state.raw += ((intake - treated) * hours) / AREAS.raw
    state.clear += ((treated - demand) * hours) / AREAS.clearwell
    const pressure = set.pressure - 0.002 * (demand - set.demand)

    const truth: Record<Sensor, number> = {
      intakeRunning: state.running,
      intakeFlow: intake,
      intakePressure: 0.3 + 0.1 * state.raw + 0.006 * intake,
      intakeCurrent: 0.16 * intake,
      rawLevel: state.raw,
      filterValve: 12 + 0.28 * treated,
      filterFlow: treated,
      filterLoss: 0.22 * treated,
      dosingStrokes: 32 * ordered,
      dosingFlow: dosed,
      chlorine: state.chlorine,
      clearLevel: state.clear,
      supplySpeed: 190 * pressure + 2.6 * demand,
      supplyPower: 3 + (demand * pressure) / 27,
      supplyFlow: demand * shareIn(UPSETS.spoof),
      supplyPressure: pressure
    }
    const readings = Object.entries(SENSORS).map(([sensor, { noise }]) => {
      const [value, error] = [truth[sensor as Sensor], noise * randomNormal(random)]
      // A transmitter cuts off what is next to nothing.
      return value && Number((value + error).toFixed(3))
    })
    return [SITES[site].start + row * PROCESS_STEP, ...readings]
  })
}
