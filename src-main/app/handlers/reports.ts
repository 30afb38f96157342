import type { Inspection, Standing } from '#shared/verification.ts'
import { listReports } from '../../store/reports.ts'
import { listSiteKeys } from '../../store/site-keys.ts'
import { findKey } from '../../store/trusted-keys.ts'
import type { Session } from '../session.ts'
import type { Feature } from './handler.ts'

/** Only a workspace that someone has signed in to vouches for a key, never one that is merely being checked. */
function standingOf({ kind, signer }: Inspection, given: string | undefined, { current }: Session): Standing {
  if (!signer) return 'unknown'
  const { fingerprint } = signer
  const trusting = current?.person ? current : null
  const vendorKey = trusting && findKey(trusting, fingerprint)
  if (vendorKey?.revocation) return 'revoked'
  if (fingerprint === given) return 'given'
  // A vendor is trusted to sign packages, not this site's reports.
  if (kind === 'package') return vendorKey ? 'trusted' : 'unknown'
  return trusting && listSiteKeys(trusting).some((key) => key.fingerprint === fingerprint) ? 'site key' : 'unknown'
}

export const reportHandlers: Feature<'reports'> = {
  'reports.create': (request, session, options) =>
    session.run('report', { ...request, cost: session.guard.cost }, { ...options, near: request.path }),
  'reports.list': (_, { workspace }) => listReports(workspace),
  'reports.keys': (_, { workspace }) => listSiteKeys(workspace),
  'reports.replaceKey': (request, session, options) =>
    session.run('replaceSiteKey', { ...request, cost: session.guard.cost }, options),
  async 'reports.verify'({ path, report, fingerprint }, session, options) {
    const target = path ?? session.workspace.folder
    const inspection = await session.run('verify', { path: target, report }, { ...options, near: session.dataFolder })
    const expected = fingerprint && fingerprint !== inspection.signer?.fingerprint ? fingerprint : null
    return { ...inspection, standing: standingOf(inspection, fingerprint, session), expected }
  }
}
