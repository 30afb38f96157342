import { createHash } from 'node:crypto'
import type { Sql } from './sql.ts'

/** Of all that is stored of a baseline: its facts, its network and its model. Null if a part is missing. */
export function baselineDigest(db: Sql, number: number): string | null {
  const row = db.one<{ plnet: Uint8Array; model: Uint8Array }>(
    `SELECT number, period_from, period_until, last_import, details, changed_links, approved_by, approved_at, summary, training, plnet, model
     FROM baselines JOIN networks ON networks.id = network JOIN models ON baseline = number WHERE number = ?`,
    number
  )
  if (!row) return null
  const { plnet, model, ...facts } = row
  return createHash('sha256')
    .update(JSON.stringify([facts, plnet.length]))
    .update(plnet)
    .update(model)
    .digest('hex')
}
