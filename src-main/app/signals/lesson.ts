// The signals of a learning period, without what must not be learned: findings that nobody accepted, mutes and windows.
import type { Period } from '#shared/events.ts'
import type { OnProgress } from '#shared/progress.ts'
import { gather, indicesWhere } from '../../compute/arrays.ts'
import { factsOf } from '../../signals/facts.ts'
import { aligned, stepOf, type Series } from '../../signals/history.ts'
import { learnSignals } from '../../signals/learn.ts'
import { SIGNAL_LIMITS, type SignalFacts, type SignalModel } from '../../signals/model.ts'
import { ruledActs } from '../../store/decisions.ts'
import { mutesInForce, namesSignal } from '../../store/mutes.ts'
import { actsOf } from '../../store/sightings.ts'
import { loadSignals, rowFrom, signalsIn } from '../../store/signals.ts'
import type { Sql } from '../../store/sql.ts'

export interface Lesson {
  series: Series[]
  isEnough: boolean
  /** Of each signal that was blanked: what it shows in its other rows. */
  longestMissing: Map<string, number>
}

/** A sensor's fault spoils that `signal` alone. One of the process, or maintenance, spoils all. */
interface Spoiled extends Period {
  signal?: string
}

function spoiledTimes(db: Sql, names: string[]): Spoiled[] {
  const by = ({ relation, source }: { relation: string; source: string }, period: Period): Spoiled =>
    relation === 'process' ? period : { ...period, signal: source }
  return [
    ...ruledActs(db)
      .filter(({ breach, verdict }) => breach === 'invariant' && verdict !== 'accept')
      .map((act) => by(act, { from: act.first, until: act.last + 1 })),
    ...mutesInForce(db).flatMap((mute) => {
      if (mute.finding === null) return namesSignal(mute, names) ? [mute.period] : []
      return actsOf(db, mute.finding)
        .filter(({ breach }) => breach === 'invariant')
        .map((act) => by(act, mute.period))
    })
  ]
}

function rowsOutside(times: Float64Array, periods: Period[]): Int32Array {
  const isInside = new Uint8Array(times.length)
  for (const { from, until } of periods) isInside.fill(1, rowFrom(times, from), rowFrom(times, until))
  return indicesWhere(times.length, (row) => !isInside[row])
}

/** Null if the period has no good value. */
export function lessonOf(db: Sql, period: Period): Lesson | null {
  const names = signalsIn(db, period)
  if (!names.length) return null
  const spoiled = Map.groupBy(spoiledTimes(db, names), ({ signal }) => signal)
  const longestMissing = new Map<string, number>()
  const series = [...Map.groupBy(loadSignals(db, names, period), ({ times }) => times)]
    .flatMap(([all, sharing]) => {
      const rows = rowsOutside(all, spoiled.get(undefined) ?? [])
      if (rows.length === all.length) return sharing
      const times = gather(all, rows)
      return sharing.map((one) => ({ ...one, times, values: gather(one.values, rows) }))
    })
    .filter((one) => {
      const { name, times, values } = one
      const faults = spoiled.get(name) ?? []
      if (faults.length)
        longestMissing.set(name, factsOf(one, gather(values, rowsOutside(times, faults))).longestMissing)
      for (const { from, until } of faults) values.fill(NaN, rowFrom(times, from), rowFrom(times, until))
      return values.some(Number.isFinite)
    })
  const isEnough = series.some(({ times }) => times.length >= SIGNAL_LIMITS.leastRows)
  return series.length ? { series, isEnough, longestMissing } : null
}

export async function learnLesson({ series, longestMissing }: Lesson, onProgress?: OnProgress): Promise<SignalModel> {
  const model = await learnSignals(series, {
    onProgress: (fraction) => onProgress?.({ stage: "Learning the signals' invariants", fraction })
  })
  for (const facts of model.signals) facts.longestMissing = longestMissing.get(facts.name) ?? facts.longestMissing
  return model
}

/** As learning would find them, at a fraction of its cost. */
export function factsOfLesson({ series }: Lesson): SignalFacts[] {
  const { columns } = aligned(series, stepOf(series), [], SIGNAL_LIMITS.mostValues)
  return series.map((one, signal) => factsOf(one, columns[signal]))
}
