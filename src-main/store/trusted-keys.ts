// The vendors' keys that an approver has trusted. A revoked one stays, so that it is never trusted again.
import { InputError } from '#shared/errors.ts'
import type { DrawnSource, Signer, TrustedKey } from '#shared/packages.ts'
import { appendAudit } from './audit.ts'
import type { Packed, Sql } from './sql.ts'

export const listKeys = (db: Sql): TrustedKey[] =>
  db
    .all<Packed<TrustedKey, 'revocation'>>(
      'SELECT fingerprint, vendor, trusted_by AS trustedBy, trusted_at AS trustedAt, revocation FROM trusted_keys ORDER BY trusted_at, fingerprint'
    )
    .map((row) => ({ ...row, revocation: JSON.parse(row.revocation) as TrustedKey['revocation'] }))

/** It may have been revoked since. */
export const findKey = (db: Sql, fingerprint: string): TrustedKey | undefined =>
  listKeys(db).find((key) => key.fingerprint === fingerprint)

export const isRevoked = (db: Sql, signer: Signer | null): boolean =>
  Boolean(signer && findKey(db, signer.fingerprint)?.revocation)

/** As the keys stand today. */
export const withRevocations = (db: Sql, drewOn: DrawnSource[]): DrawnSource[] =>
  drewOn.map((source) => ({ ...source, revoked: isRevoked(db, source.signer) }))

export function refuseRevoked(key: TrustedKey | undefined, file?: string): void {
  if (!key?.revocation) return
  throw new InputError({
    file,
    cause: `${key.revocation.by} has revoked this key of ${key.vendor} (${key.revocation.reason}).`,
    remedy: 'Ask the vendor for a package that is signed with a new key.'
  })
}

/** Trusting a key again changes the vendor's name that it may sign under. */
export function trustKey(db: Sql, fingerprint: string, vendor: string): TrustedKey {
  refuseRevoked(findKey(db, fingerprint))
  db.run("INSERT OR REPLACE INTO trusted_keys VALUES (?, ?, ?, ?, 'null')", fingerprint, vendor, db.person, Date.now())
  appendAudit(db, { category: 'key', type: 'trusted', detail: `${vendor}, key ${fingerprint}` })
  return findKey(db, fingerprint)!
}

export function revokeKey(db: Sql, fingerprint: string, reason: string): void {
  const key = findKey(db, fingerprint)
  if (!key || key.revocation)
    throw new InputError({
      cause: key ? 'This key is revoked already.' : 'No trusted key has this fingerprint.',
      remedy: 'Choose one from the list of keys.'
    })
  const revocation = JSON.stringify({ by: db.person, at: Date.now(), reason })
  db.run('UPDATE trusted_keys SET revocation = ? WHERE fingerprint = ?', revocation, fingerprint)
  appendAudit(db, { category: 'key', type: 'revoked', detail: `${key.vendor}, key ${fingerprint}: ${reason}` })
}
