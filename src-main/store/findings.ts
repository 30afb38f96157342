import type { Page } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { LinkEnds } from '#shared/events.ts'
import { SEVERITIES, type Decision, type Finding, type StoredFinding } from '#shared/findings.ts'
import { linkId } from './links.ts'
import type { Packed, Range, Sql } from './sql.ts'

type Headline = Omit<StoredFinding, 'evidence'>
type Row = Packed<Omit<Headline, 'decision'>, 'entities'> &
  Omit<Decision, 'verdict'> & { verdict: Decision['verdict'] | null }

const WITH_DECISIONS = 'findings LEFT JOIN decisions_in_force ON finding = findings.id'
const HEADLINE =
  'findings.id, baseline, kind, severity, score, first, last, summary, entities, verdict, person, reason, at'
const WORST_FIRST = `CASE severity ${SEVERITIES.map((name, rank) => `WHEN '${name}' THEN ${rank}`).join(' ')} END, score DESC, findings.id`
const SHOWN = { open: 'verdict IS NULL', decided: 'verdict IS NOT NULL', all: 'TRUE' }

const headlineOf = ({ entities, verdict, person, reason, at, ...row }: Row): Headline => ({
  ...row,
  entities: JSON.parse(entities) as string[],
  decision: verdict && { verdict, person, reason, at }
})

/** It gets the workspace's next id. `links` are all its broken links, of which the evidence may show only some. */
export function addFinding(db: Sql, baseline: number, finding: Finding, links: LinkEnds[]): void {
  const { kind, severity, score, first, last, summary, entities, evidence } = finding
  const id = db.run(
    'INSERT INTO findings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[baseline, kind, severity, score, first, last, summary, JSON.stringify(entities), JSON.stringify(evidence)]
  )
  for (const ends of links) db.run('INSERT OR IGNORE INTO finding_links VALUES (?, ?)', id, linkId(db, ends))
}

export const countFindings = (db: Sql, show: keyof typeof SHOWN): number =>
  db.value(`SELECT count(*) FROM ${WITH_DECISIONS} WHERE ${SHOWN[show]}`)!

export const listFindings = (db: Sql, show: keyof typeof SHOWN, { limit, offset }: Range): Page<Headline> => ({
  items: db
    .all<Row>(
      `SELECT ${HEADLINE} FROM ${WITH_DECISIONS} WHERE ${SHOWN[show]} ORDER BY ${WORST_FIRST} LIMIT ? OFFSET ?`,
      limit,
      offset
    )
    .map(headlineOf),
  total: countFindings(db, show)
})

export function getFinding(db: Sql, id: number): StoredFinding {
  const found = db.one<Row & { evidence: string }>(
    `SELECT ${HEADLINE}, evidence FROM ${WITH_DECISIONS} WHERE findings.id = ?`,
    id
  )
  if (!found)
    throw new InputError({ cause: `There is no finding ${id}.`, remedy: 'Choose one from the list of findings.' })
  const { evidence, ...row } = found
  return { ...headlineOf(row), evidence: JSON.parse(evidence) as Finding['evidence'] }
}
