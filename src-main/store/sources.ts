import { InputError } from '#shared/errors.ts'
import type { Receipt } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import type { NetworkSummary } from '#shared/network.ts'
import type { Source } from '#shared/workspace.ts'
import { appendAudit } from './audit.ts'
import { keepInput, type Copy } from './inputs.ts'
import { addNetwork, removeNetwork, type PackedNetwork } from './networks.ts'
import type { Packed, Sql } from './sql.ts'

export function refuseRepeatedSource(db: Sql, file: string, name: string, sha256: string): void {
  const earlier = db.value<string>('SELECT name FROM sources WHERE sha256 = ?', sha256)
  if (earlier !== undefined)
    throw new InputError({
      file,
      cause: `This file is already the source "${earlier}".`,
      remedy: 'Use that one, or remove it first.'
    })
  if (db.one('SELECT 1 FROM sources WHERE name = ?', name))
    throw new InputError({
      file,
      cause: `There is already a source named "${name}".`,
      remedy: 'Give this one another name.'
    })
}

interface NewSource {
  name: string
  file: string
  copy: Copy
  receipt: Receipt
  network: PackedNetwork
}

export function addSource(db: Sql, { name, file, copy, receipt, network }: NewSource): Source {
  const { sha256 } = copy
  refuseRepeatedSource(db, file, name, sha256)
  const addedAt = Date.now()
  const id = db.run(
    'INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?, ?)',
    name,
    file,
    sha256,
    addedAt,
    JSON.stringify(receipt),
    addNetwork(db, network)
  )
  const detail = `${name}: ${counted(network.summary.links, 'link')} from ${file}, SHA-256 ${sha256}`
  appendAudit(db, { category: 'source', type: 'added', subject: id, detail })
  keepInput(db.folder, copy)
  return { id, name, file, sha256, addedAt, receipt, network: network.summary }
}

export const listSources = (db: Sql): Source[] =>
  db
    .all<Packed<Source, 'receipt' | 'network'>>(
      `SELECT sources.id, name, file, sha256, added_at AS addedAt, receipt, summary AS network
       FROM sources JOIN networks ON networks.id = sources.network ORDER BY sources.id`
    )
    .map((row) => ({
      ...row,
      receipt: JSON.parse(row.receipt) as Receipt,
      network: JSON.parse(row.network) as NetworkSummary
    }))

export function getSource(db: Sql, id: number): { name: string; networkId: number } {
  const source = db.one<{ name: string; networkId: number }>(
    'SELECT name, network AS networkId FROM sources WHERE id = ?',
    id
  )
  if (!source)
    throw new InputError({ cause: `There is no source ${id}.`, remedy: 'Choose one from the list of sources.' })
  return source
}

/** Its kept input stays, since a baseline may have drawn on it. */
export function removeSource(db: Sql, id: number): void {
  const { name, networkId } = getSource(db, id)
  db.run('DELETE FROM sources WHERE id = ?', id)
  removeNetwork(db, networkId)
  appendAudit(db, { category: 'source', type: 'removed', subject: id, detail: name })
}
