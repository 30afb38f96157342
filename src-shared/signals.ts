// Sensors' time series, as readers give them and as people see them.
import { counted } from './format.ts'

export const SIGNAL = 'signal'

/** The default, and the pairwise ARX of TINET's section 2.1 for comparison. */
export const SIGNAL_METHODS = ['sparse', 'pairwise'] as const
export type SignalMethod = (typeof SIGNAL_METHODS)[number]

/** One signal's samples from one file, in time order. The signals of a wide table share `times` and `records`. */
export interface Trace {
  name: string
  unit: string
  times: Float64Array
  /** NaN for a bad value. */
  values: Float64Array
  /** The record of each sample. */
  records: Int32Array
}

/** What is at fault: the process, or a sensor in one of three ways. */
export const FAULTS = {
  process: 'Process fault',
  frozen: 'Frozen sensor',
  missing: 'Missing sensor',
  'out-of-range': 'Sensor out of range'
}
export type Fault = keyof typeof FAULTS

/** A signal beside what the baseline expects of it. The normal band is `expected` plus and minus `band`. */
export interface Plot {
  signal: string
  unit: string
  /** The signals from which it is expected. */
  inputs: string[]
  band: number
  times: number[]
  measured: (number | null)[]
  expected: (number | null)[]
}

/** What a check could not do, a sentence each. */
export function uncheckedSignals({ unknown, absent }: { unknown: string[]; absent: string[] }): string[] {
  const some = (names: string[]): string =>
    `${counted(names.length, 'signal')} (${names.slice(0, 3).join(', ')}${names.length > 3 ? ', …' : ''})`
  return [
    ...(unknown.length ? [`Not checked, since the baseline lacks them: ${some(unknown)}.`] : []),
    ...(absent.length ? [`Not checked, since the files lack them: ${some(absent)}.`] : [])
  ]
}
