// Gaps go by all that the workspace holds: the detector sees only the events that waited, which need not adjoin.
import type { Finding } from '#shared/findings.ts'
import { gapFindings } from '../../detect/absences.ts'
import { Calendar } from '../../detect/calendar.ts'
import { Rhythm } from '../../detect/rhythm.ts'
import { HOUR, MINUTE } from '../../network/buckets.ts'
import type { Network } from '../../network/network.ts'
import { minutesIn, settledHours, type Unchecked } from '../../store/checks.ts'
import type { Sql } from '../../store/sql.ts'

/** Ascending, without the wild ones. */
function credible(minutes: number[]): Float64Array {
  const calendar = new Calendar()
  for (const minute of minutes) calendar.add(minute * MINUTE)
  return calendar.minutes
}

/** The minutes with events in the first and the last of the hours that are checked or learned. */
export function settledEdges(db: Sql): number[] {
  const settled = settledHours(db)
  const starts = credible(settled.map(({ hour }) => (hour * HOUR) / MINUTE))
  const edges = settled.filter(({ hour }) => [starts[0], starts.at(-1)].includes((hour * HOUR) / MINUTE))
  return edges.flatMap(({ id, hour }) => minutesIn(db, id, hour))
}

/** A silence amid the `known` edges has been reported or learned already. */
export function gapsAround(db: Sql, unchecked: Unchecked[], baseline: Network, known: number[]): Finding[] {
  const fresh = unchecked.flatMap(({ id, hours }) => [...hours].flatMap((hour) => minutesIn(db, id, hour)))
  const [first, last] = [Math.min(...known) * MINUTE, Math.max(...known) * MINUTE]
  const gaps = new Rhythm(baseline).gaps(credible([...known, ...fresh]))
  return gapFindings(
    gaps.filter(({ from, until }) => until <= first || from > last),
    baseline
  )
}
