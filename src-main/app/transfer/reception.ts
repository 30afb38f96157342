// What a site makes of a package: whether it trusts the key, and how it differs from the version that the site has.
import { InputError } from '#shared/errors.ts'
import { formatFingerprint } from '#shared/fingerprint.ts'
import { olderInWords, type Reception, type Signer, type VersionChange } from '#shared/packages.ts'
import { linkInWords } from '#shared/transfer-wording.ts'
import { indicesWhere } from '../../compute/arrays.ts'
import { isOlder } from '../../exchange/package.ts'
import { endsOf, findLinkByEnds, linkCount, typeOf, type Network } from '../../network/network.ts'
import { matchRules } from '../../store/match-rules.ts'
import { loadNetwork } from '../../store/networks.ts'
import { earlierVersion, getSource } from '../../store/sources.ts'
import type { Sql } from '../../store/sql.ts'
import { findKey, listKeys, refuseRevoked } from '../../store/trusted-keys.ts'
import { bearerOf, keyOf } from '../../tinet/matching/identities.ts'

const MOST_EXAMPLES = 200

const onlyIn = (network: Network, other: Network): Int32Array =>
  indicesWhere(linkCount(network), (link) => findLinkByEnds(other, endsOf(network, link)) < 0)

const examples = (network: Network, links: Int32Array): string[] =>
  Array.from(links.subarray(0, MOST_EXAMPLES), (link) => linkInWords(endsOf(network, link)))

function changeFrom(db: Sql, signer: Signer, network: Network): VersionChange | null {
  const earlier = earlierVersion(db, signer)
  if (!earlier) return null
  const before = loadNetwork(db, getSource(db, earlier.id).networkId)
  const [added, removed] = [onlyIn(network, before), onlyIn(before, network)]
  const bearers = new Set(network.entities.name.map((name, entity) => keyOf(bearerOf(typeOf(network, entity), name))))
  const rules = matchRules(db, earlier.id)
  const keptMatches = rules.filter(({ type, source }) => bearers.has(keyOf({ type, name: source }))).length
  return {
    source: { id: earlier.id, name: earlier.name, version: earlier.signer.version },
    isOlder: isOlder(signer, earlier.signer),
    addedLinks: added.length,
    removedLinks: removed.length,
    added: examples(network, added),
    removed: examples(before, removed),
    keptMatches,
    idleMatches: rules.length - keptMatches
  }
}

const isSameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0

function trustIn(db: Sql, { fingerprint, vendor }: Signer): Reception['trust'] {
  const key = findKey(db, fingerprint)
  if (!key) return 'unknown'
  return key.revocation ? 'revoked' : isSameName(key.vendor, vendor) ? 'trusted' : 'other-vendor'
}

export const receptionOf = (db: Sql, signer: Signer, network: Network): Reception => ({
  signer,
  trust: trustIn(db, signer),
  hasOtherKey: listKeys(db).some(
    (key) => !key.revocation && key.fingerprint !== signer.fingerprint && isSameName(key.vendor, signer.vendor)
  ),
  change: changeFrom(db, signer, network)
})

export function refuseUnsigned(file: string): never {
  throw new InputError({
    file,
    cause: 'This is not a signed package, so nothing shows who made it or that it is unaltered.',
    remedy: 'Ask the vendor for a package, or accept it as unsigned (on the command line: --accept-unsigned).'
  })
}

/** Call it in the write that adds the package, so that no revocation comes between. */
export function refuseUnwelcome(
  db: Sql,
  file: string,
  { signer, trust, change }: Reception,
  acceptOlder = false
): void {
  const key = findKey(db, signer.fingerprint)
  refuseRevoked(key, file)
  if (trust !== 'trusted')
    throw new InputError({
      file,
      cause: `It is signed as ${signer.vendor} with the key ${formatFingerprint(signer.fingerprint)}, which ${key ? `is trusted only for ${key.vendor}` : 'this site does not trust'}.`,
      remedy:
        'Get the fingerprint from the vendor by another way than the package came. An approver can then trust it (on the command line: plumbline key trust).'
    })
  if (change?.isOlder && !acceptOlder)
    throw new InputError({
      file,
      cause: olderInWords(change),
      remedy: 'Keep the newer one, or accept going back (on the command line: --accept-older).'
    })
}
