// How findings of signals meet decisions and each other. Their acts are the faults of the signals that are to blame.
import type { Finding } from '#shared/findings.ts'
import { getFinding } from '../../store/findings.ts'
import { linkId } from '../../store/links.ts'
import { faultOf, signalSightings, type Act, type SignalSighting } from '../../store/sightings.ts'
import type { Sql } from '../../store/sql.ts'

/** All of an outage's signals are at fault, and only the first of an episode's. */
const isOutage = ({ fault }: Pick<Finding, 'fault'>): boolean => fault === 'frozen' || fault === 'missing'

export function signalActs(db: Sql, finding: Finding): Act[] {
  const { entities, fault, first, last } = finding
  return entities.slice(0, isOutage(finding) ? undefined : 1).map((signal) => {
    const ends = faultOf(signal, fault!)
    return { ...ends, link: linkId(db, ends), breach: 'invariant', matters: 1, first, last }
  })
}

/**
 * A check sees again the beginning of what runs on from earlier rows. The whole then takes the place of the sighting that
 * it `continues`, if that is undecided. After a decision only the rest is a finding, and null if there is no rest.
 */
export function continuationOf(
  db: Sql,
  finding: Finding,
  check: number
): { finding: Finding | null; continues?: SignalSighting } {
  if (finding.kind !== 'signal') return { finding }
  // More rows can change an episode's likeliest cause, and with it its key.
  const earlier = signalSightings(db, finding).find(
    (one) => one.check !== check && (one.key === finding.key || !(isOutage(one) || isOutage(finding)))
  )
  if (!earlier) return { finding }
  if (finding.last <= earlier.last) return { finding: finding.first < earlier.first ? finding : null }
  if (getFinding(db, earlier.finding).decision) return { finding: { ...finding, first: earlier.last + 1 } }
  const wasDecidedBefore = signalSightings(db, finding).some(
    (one) => one.key === earlier.key && one.finding !== earlier.finding
  )
  const first = wasDecidedBefore ? earlier.first : Math.min(finding.first, earlier.first)
  return { finding: { ...finding, first }, continues: earlier }
}
