// The one proposal that waits, and the baselines that proposals became.
import { InputError } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import type { NetworkSummary } from '#shared/network.ts'
import type { Baseline, Proposal } from '#shared/workspace.ts'
import { appendAudit } from './audit.ts'
import { rulingsDigest } from './decisions.ts'
import { addNetwork, removeNetwork, type PackedNetwork } from './networks.ts'
import type { Sql } from './sql.ts'

type Details = Omit<Proposal, 'id' | 'period' | 'network'>

interface Row {
  period_from: number
  period_until: number
  details: string
  summary: string
}

export interface NewProposal extends Omit<Proposal, 'id' | 'network'> {
  network: PackedNetwork
  /** The newest import that it could learn from. */
  lastImport: number
  /** The `rulingsDigest` that it was made under. */
  rulings: string
}

const contentOf = (row: Row): Omit<Proposal, 'id'> => ({
  ...(JSON.parse(row.details) as Details),
  period: { from: row.period_from, until: row.period_until },
  network: JSON.parse(row.summary) as NetworkSummary
})

const describe = ({ network, sources }: Omit<Proposal, 'id'>): string =>
  `${counted(network.links, 'link')}, ${network.linksByOrigin.transferred} transferred from ${sources.join(', ') || 'no source'}`

export function getProposal(db: Sql): Proposal | null {
  const row = db.one<Row & { id: number }>(
    'SELECT proposals.*, summary FROM proposals JOIN networks ON networks.id = network'
  )
  return row ? { id: row.id, ...contentOf(row) } : null
}

export const proposalNetworkId = (db: Sql): number | undefined => db.value('SELECT network FROM proposals')

function clearProposal(db: Sql): void {
  const networkId = proposalNetworkId(db)
  db.run('DELETE FROM proposals')
  if (networkId !== undefined) removeNetwork(db, networkId)
}

export function replaceProposal(db: Sql, { period, network, lastImport, rulings, ...details }: NewProposal): Proposal {
  clearProposal(db)
  db.run(
    'INSERT INTO proposals VALUES (NULL, ?, ?, ?, ?, ?, ?)',
    period.from,
    period.until,
    lastImport,
    JSON.stringify(details),
    addNetwork(db, network),
    rulings
  )
  const proposal = getProposal(db)!
  appendAudit(db, { category: 'proposal', type: 'made', subject: proposal.id, detail: describe(proposal) })
  return proposal
}

/** Nobody may approve or discard another proposal than the one that they looked at. */
function waitingProposal(db: Sql, id: number): Proposal {
  const proposal = getProposal(db)
  if (proposal?.id === id) return proposal
  throw new InputError({
    cause: `Proposal ${id} is not waiting for approval.`,
    remedy: proposal ? `Review proposal ${proposal.id}, which is.` : 'Make a new proposal.'
  })
}

export function discardProposal(db: Sql, id: number): void {
  const detail = describe(waitingProposal(db, id))
  clearProposal(db)
  appendAudit(db, { category: 'proposal', type: 'discarded', subject: id, detail })
}

export function approveProposal(db: Sql, id: number, person: string): Baseline {
  const proposal = waitingProposal(db, id)
  if (db.value('SELECT rulings FROM proposals') !== rulingsDigest(db)) {
    throw new InputError({
      cause:
        'Decisions on findings have changed since this proposal was made, so it may hold the links of an incident or lack accepted ones.',
      remedy: 'Make the proposal again.'
    })
  }
  const number = db.run(
    'INSERT INTO baselines SELECT NULL, period_from, period_until, last_import, details, network, ?, ? FROM proposals',
    person,
    Date.now()
  )
  db.run('DELETE FROM proposals')
  appendAudit(db, {
    category: 'baseline',
    type: 'approved',
    subject: number,
    person,
    detail: `Proposal ${id}: ${describe(proposal)}`
  })
  return listBaselines(db)[0]
}

/** Newest first. */
export const listBaselines = (db: Sql): Baseline[] =>
  db
    .all<Row & { number: number; approved_by: string; approved_at: number }>(
      'SELECT baselines.*, summary FROM baselines JOIN networks ON networks.id = network ORDER BY number DESC'
    )
    .map((row) => ({ number: row.number, ...contentOf(row), approvedBy: row.approved_by, approvedAt: row.approved_at }))

export const baselineInForce = (db: Sql): number | null => db.value('SELECT max(number) FROM baselines') ?? null

export function baselineNetworkId(db: Sql, number: number): number {
  const id = db.value<number>('SELECT network FROM baselines WHERE number = ?', number)
  if (id === undefined)
    throw new InputError({ cause: `There is no baseline ${number}.`, remedy: 'Choose one from the list of baselines.' })
  return id
}
