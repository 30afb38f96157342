// The keys that sign this site's reports. The newest is in force; the others still vouch for what they signed.
import type { SiteKey } from '#shared/verification.ts'
import { fingerprintOf, type KeyPair } from '../exchange/signing.ts'
import { appendAudit } from './audit.ts'
import type { Sql } from './sql.ts'

/** Newest first. */
export const listSiteKeys = (db: Sql): SiteKey[] =>
  db.all('SELECT fingerprint, created_by AS createdBy, created_at AS createdAt FROM site_keys ORDER BY id DESC')

export const lockedSiteKey = (db: Sql, fingerprint: string): string =>
  db.value('SELECT private_key FROM site_keys WHERE fingerprint = ?', fingerprint)!

export function addSiteKey(db: Sql, { publicKey, privateKey }: KeyPair): SiteKey {
  const before = listSiteKeys(db).at(0)
  const key = { fingerprint: fingerprintOf(publicKey), createdBy: db.person, createdAt: Date.now() }
  const id = db.run('INSERT INTO site_keys VALUES (NULL, :fingerprint, :privateKey, :createdBy, :createdAt)', {
    ...key,
    privateKey
  })
  const detail = `Fingerprint ${key.fingerprint}${before ? `, in place of ${before.fingerprint}` : ''}`
  appendAudit(db, { category: 'site key', type: before ? 'replaced' : 'made', subject: id, detail })
  return key
}
