// The schema of a network's signals within a .plnet.
import * as z from 'zod'
import { SIGNAL_LIMITS, INVARIANT_KINDS, MATURE_ROWS, MOST_LAG, type SignalModel } from '../signals/model.ts'

const index = z.int().nonnegative()
const size = z.number().nonnegative()
const scale = z.number().positive()
const time = z.number().min(-8.64e15).max(8.64e15)

const facts = z.object({
  name: z.string().min(1),
  unit: z.string(),
  mean: z.number(),
  spread: scale,
  roughness: size,
  least: z.number(),
  most: z.number(),
  tails: z.tuple([size, size]).nullable(),
  precision: size.max(1),
  isDiscrete: z.boolean(),
  longestStill: index,
  longestMissing: index,
  silence: size
})

const invariant = z.object({
  kind: z.enum(INVARIANT_KINDS),
  signal: index,
  terms: z.array(z.object({ signal: index, lag: index.max(MOST_LAG), weight: z.number() })).max(16),
  intercept: z.number(),
  profile: z.array(z.number()).length(24).optional(),
  above: z.number().optional(),
  error: scale,
  scales: z.tuple([scale, scale, scale]),
  memory: scale,
  tracking: size.max(1),
  from: z.string().optional()
})

function isConsistent({ signals, invariants, history }: SignalModel): boolean {
  const exists = ({ signal }: { signal: number }): boolean => signal < signals.length
  return (
    signals.every(({ name }, i) => !i || signals[i - 1].name < name) &&
    invariants.every((one) => exists(one) && one.terms.every(exists)) &&
    (!history ||
      (history.columns.length === signals.length &&
        history.columns.every(({ length }) => length === history.times.length)))
  )
}

export const signalModel: z.ZodType<SignalModel> = z
  .object({
    step: scale,
    rows: index,
    period: z.object({ from: time, until: time }),
    signals: z.array(facts).min(1).max(SIGNAL_LIMITS.mostSignals),
    invariants: z.array(invariant).max(8 * SIGNAL_LIMITS.mostSignals),
    threshold: scale,
    calm: size,
    history: z
      .object({ times: z.array(time).max(MATURE_ROWS), columns: z.array(z.array(z.number().nullable())) })
      .optional()
  })
  .refine(isConsistent, 'refers to a signal that it lacks')
