// Learns the invariants between signals: sparse ARX with several inputs, or the pairwise ARX of TINET's section 2.1.
import { InputError } from '#shared/errors.ts'
import { counted, formatCount } from '#shared/format.ts'
import type { SignalMethod } from '#shared/signals.ts'
import { range } from '../compute/arrays.ts'
import { DAY, HOUR } from '../network/buckets.ts'
import { addEvidence } from './evidence.ts'
import { addHeldOutExtremes } from './extremes.ts'
import { factsOf } from './facts.ts'
import { fit, type Fit } from './formula.ts'
import { aligned, seriesOf, stepOf, type History, type Series } from './history.ts'
import { limitsOf, thresholdsOf } from './limits.ts'
import {
  MATURE_ROWS,
  MOST_LAG,
  SIGNAL_LIMITS,
  type Formula,
  type Invariant,
  type SignalFacts,
  type SignalModel
} from './model.ts'
import { Covariances, type Place } from './selection.ts'
import { momentsOf, wanderOf } from './statistics.ts'

/** A day's profile needs this long, and must leave no more than this share of the variance. */
const DAILY = { leastSpan: 7 * DAY, mostLeft: 0.7 }
/** Equipment is off at the signal's least value, if that stands apart and both states are common. */
const RUNNING = { leastShare: 0.05, leastRows: 60, apart: 0.25 }
const PAIRWISE = { partners: 5, leastFitness: 0.7 }

interface Lesson {
  history: History
  facts: SignalFacts[]
  covariances: Covariances
  drifts: boolean[]
}

const blank = (kind: Formula['kind'], signal: number, places: Place[] = []): Formula => ({
  kind,
  signal,
  terms: places.map((place) => ({ ...place, weight: 0 })),
  intercept: 0
})

function dailyFit(signal: number, { history, facts }: Lesson): Fit[] {
  const { times, columns, step } = history
  if (times.length * step < DAILY.leastSpan || step > HOUR) return []
  const [sums, counts] = [0, 1].map(() => new Float64Array(24))
  for (let row = 0; row < times.length; row++) {
    if (Number.isNaN(columns[signal][row])) continue
    const hour = Math.floor(times[row] / HOUR) - 24 * Math.floor(times[row] / DAY)
    sums[hour] += columns[signal][row]
    counts[hour]++
  }
  const profile = Array.from(sums, (total, hour) => (counts[hour] ? total / counts[hour] : facts[signal].mean))
  const daily = fit({ ...blank('daily', signal), profile }, history, facts)
  return momentsOf(daily.errors).variance < DAILY.mostLeft * facts[signal].spread ** 2 ? [daily] : []
}

function runningFit(signal: number, places: Place[], { history, facts }: Lesson): Fit[] {
  const { least, spread, isDiscrete } = facts[signal]
  const column = history.columns[signal]
  let [on, off, lowestOn] = [0, 0, Infinity]
  for (let row = 0; row < column.length; row++) {
    if (column[row] === least) off++
    else if (column[row] > least) {
      on++
      lowestOn = Math.min(lowestOn, column[row])
    }
  }
  const isSwitched = Math.min(on, off) > RUNNING.leastShare * (on + off) && lowestOn - least > RUNNING.apart * spread
  if (isDiscrete || !isSwitched || on < RUNNING.leastRows) return []
  const measured = places.filter((place) => !facts[place.signal].isDiscrete)
  return [fit({ ...blank('running', signal, measured), above: (least + lowestOn) / 2 }, history, facts)]
}

/** A drifting signal has no level of its own, and is no input to a steady one: they would agree only by chance. */
function* sparseFits(signal: number, lesson: Lesson): Generator<Fit> {
  const { history, facts, covariances, drifts } = lesson
  const isSteadyOther = (other: number): boolean => other !== signal && !drifts[other]
  if (!drifts[signal]) yield fit(blank('level', signal), history, facts)
  if (facts[signal].least === facts[signal].most) return
  const others = covariances.choose(signal, drifts[signal] ? (other) => other !== signal : isSteadyOther)
  if (others.length) yield fit(blank('others', signal, others), history, facts)
  if (drifts[signal]) {
    const change = blank('dynamic', signal, covariances.choose(signal, isSteadyOther, true))
    const free = change.terms.push({ signal, lag: 1, weight: 1 }) - 1
    yield fit(change, history, facts, { free })
    return
  }
  const withPast = covariances.choose(signal, (other, lag) => (other === signal ? lag > 0 : !drifts[other]))
  if (withPast.some((place) => place.signal === signal)) yield fit(blank('dynamic', signal, withPast), history, facts)
  yield* dailyFit(signal, lesson)
  yield* runningFit(signal, others, lesson)
}

/** Each signal from its own past and one other, where the fit is good enough (Jiang et al., 2006). */
function* pairwiseFits(signal: number, { history, facts, covariances }: Lesson): Generator<Fit> {
  const partners = range(facts.length).filter((other) => other !== signal)
  const likeness = Float64Array.from(facts, (_, other) => covariances.likeness(signal, other))
  for (const other of partners.sort((a, b) => likeness[b] - likeness[a] || a - b).subarray(0, PAIRWISE.partners)) {
    const places = [...range(MOST_LAG + 1)].flatMap((lag) => [
      { signal: other, lag },
      ...(lag ? [{ signal, lag }] : [])
    ])
    const pair = fit(blank('dynamic', signal, places), history, facts)
    if (1 - momentsOf(pair.errors).size / facts[signal].spread >= PAIRWISE.leastFitness) yield pair
  }
}

function historyOf(series: Series[]): History {
  const refuse = (cause: string, remedy: string): never => {
    throw new InputError({ cause, remedy })
  }
  const { leastRows, mostSignals, mostValues } = SIGNAL_LIMITS
  if (series.length > mostSignals)
    refuse(
      `There are ${counted(series.length, 'signal')}, and the limit is ${formatCount(mostSignals)}.`,
      'Learn one part of the plant at a time.'
    )
  const history = aligned(series, stepOf(series), [], mostValues)
  if (history.times.length < leastRows)
    refuse(
      `The signals have ${counted(history.times.length, 'row')}, and learning needs ${leastRows}.`,
      'Export a longer period.'
    )
  return history
}

/** A signal without one good value is left out. */
export async function learnSignals(
  traces: Series[],
  { method = 'sparse', onProgress }: { method?: SignalMethod; onProgress?: (done: number) => void } = {}
): Promise<SignalModel> {
  const series = seriesOf(traces).filter(({ values }) => values.some(Number.isFinite))
  const history = historyOf(series)
  const { times, columns, step } = history
  const facts = series.map((one, signal) => factsOf(one, columns[signal]))
  const drifts = columns.map((column) => wanderOf(column, momentsOf(column)).drifts)
  const lesson = { history, facts, drifts, covariances: await Covariances.of(history, facts) }

  const invariants: Invariant[] = []
  const totals = { all: new Float64Array(times.length), now: new Float64Array(times.length) }
  for (let signal = 0; signal < facts.length; signal++) {
    onProgress?.(signal / facts.length)
    for (const candidate of (method === 'sparse' ? sparseFits : pairwiseFits)(signal, lesson)) {
      const limits = limitsOf(candidate, facts[signal])
      if (!limits) continue
      invariants.push({ ...candidate.formula, ...limits })
      addEvidence(invariants.at(-1)!, candidate.errors, totals)
    }
    if (method === 'pairwise' || drifts[signal]) facts[signal].tails = null
    addHeldOutExtremes(columns[signal], facts[signal], totals)
  }

  const model: SignalModel = {
    step,
    rows: times.length,
    period: { from: times[0], until: times.at(-1)! + 1 },
    signals: facts,
    invariants,
    ...thresholdsOf(totals, step)
  }
  if (times.length < MATURE_ROWS)
    model.history = {
      times: [...times],
      columns: columns.map((column) => Array.from(column, (value) => (Number.isNaN(value) ? null : value)))
    }
  return model
}
