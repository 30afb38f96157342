// A stored finding is the fold of its sightings, one for each check that met it.
import type { Page } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import { FINDING_LISTS, SEVERITIES, type Finding, type FindingList, type StoredFinding } from '#shared/findings.ts'
import { conditionOf, type FindingFilter } from './finding-filter.ts'
import { EVERYTHING, type Packed, type Range, type Sql } from './sql.ts'

type Headline = Omit<StoredFinding, 'evidence'>
type Row = Pick<Headline, 'id' | 'baseline'> & { headline: string; decision: string | null; awaiting: number | null }

export const WITH_DECISIONS = 'findings LEFT JOIN decisions_in_force ON finding = findings.id'
export const AWAITS_APPROVAL = "verdict = 'accept' AND under_baseline = (SELECT max(number) FROM baselines)"
const HEADLINE = `findings.id, baseline, headline, ${AWAITS_APPROVAL} AS awaiting,
  iif(verdict IS NULL, NULL,
    json_object('verdict', verdict, 'person', person, 'reason', reason, 'at', at, 'follows', follows, 'mute', mute)) AS decision`
const WORST_FIRST = `queued DESC, CASE severity ${SEVERITIES.map((name, rank) => `WHEN '${name}' THEN ${rank}`).join(' ')} END, score DESC, findings.id`
const ORDERS = { worst: WORST_FIRST, newest: 'first DESC, findings.id DESC', oldest: 'first, findings.id' }
const SHOWN: Record<FindingList, string> = {
  open: 'verdict IS NULL AND queued',
  under: 'verdict IS NULL AND NOT queued',
  muted: "verdict = 'mute'",
  decided: "verdict <> 'mute'",
  all: 'TRUE'
}

const headlineOf = ({ id, baseline, headline, decision, awaiting }: Row): Headline => ({
  id,
  ...(JSON.parse(headline) as Omit<Finding, 'id' | 'evidence'>),
  baseline,
  decision: JSON.parse(decision ?? 'null') as Headline['decision'],
  awaitingApproval: Boolean(awaiting)
})

/** Without an `id` it gets the workspace's next. */
export function putFinding(db: Sql, id: number | undefined, baseline: number, finding: Finding): number {
  const { key, queued, severity, score, first, last, evidence } = finding
  const headline = { ...finding, id: undefined, evidence: undefined, baseline: undefined, decision: undefined }
  const values = [
    baseline,
    key,
    Number(queued),
    severity,
    score,
    first,
    last,
    JSON.stringify(headline),
    JSON.stringify(evidence)
  ]
  if (id === undefined) return db.run('INSERT INTO findings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)', values)
  db.run(
    'UPDATE findings SET (baseline, key, queued, severity, score, first, last, headline, evidence) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?',
    [...values, id]
  )
  return id
}

export const countFindings = (db: Sql, show: FindingList): number =>
  db.value(`SELECT count(*) FROM ${WITH_DECISIONS} WHERE ${SHOWN[show]}`)!

export const findingCounts = (db: Sql): Record<FindingList, number> =>
  Object.fromEntries(FINDING_LISTS.map((show) => [show, countFindings(db, show)])) as Record<FindingList, number>

export function listFindings(db: Sql, show: FindingList, asked: Range & FindingFilter): Page<Headline> {
  const { where, values } = conditionOf(asked)
  const rows = `${WITH_DECISIONS} WHERE ${SHOWN[show]} AND ${where}`
  const page = `SELECT ${HEADLINE} FROM ${rows} ORDER BY ${ORDERS[asked.order ?? 'worst']} LIMIT ? OFFSET ?`
  return {
    items: db.all<Row>(page, ...values, asked.limit, asked.offset).map(headlineOf),
    total: db.value(`SELECT count(*) FROM ${rows}`, ...values)!
  }
}

export function getFinding(db: Sql, id: number): StoredFinding {
  const found = db.one<Packed<Row & Pick<Finding, 'evidence'>, 'evidence'>>(
    `SELECT ${HEADLINE}, evidence FROM ${WITH_DECISIONS} WHERE findings.id = ?`,
    id
  )
  if (!found)
    throw new InputError({ cause: `There is no finding ${id}.`, remedy: 'Choose one from the list of findings.' })
  return { ...headlineOf(found), evidence: JSON.parse(found.evidence) as Finding['evidence'] }
}

/** With their evidence, worst first. */
export const wholeFindings = (db: Sql, show: FindingList): StoredFinding[] =>
  listFindings(db, show, EVERYTHING).items.map(({ id }) => getFinding(db, id))

/** The newest with this key that is undecided or, given a mute, is muted by it. */
export const findingToFoldInto = (db: Sql, key: string, mute: number | null): number | undefined =>
  db.value(
    `SELECT findings.id FROM ${WITH_DECISIONS} WHERE key = :key AND iif(:mute IS NULL, verdict IS NULL, mute = :mute) ORDER BY findings.id DESC`,
    { key, mute }
  )
