import type { Replies } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import { listBaselines } from '../../store/baselines.ts'
import { usableSources } from '../../store/sources.ts'
import { listKeys, revokeKey, trustKey } from '../../store/trusted-keys.ts'
import type { Feature } from './handler.ts'

export const packageHandlers: Feature<'keys' | 'vendor'> = {
  'keys.list': (_, { workspace }) => listKeys(workspace),
  'keys.trust': ({ fingerprint, vendor }, session, options) =>
    session.write((db) => trustKey(db, fingerprint, vendor), options),

  async 'keys.revoke'({ fingerprint, reason }, session, options): Promise<Replies['keys.revoke']> {
    const { workspace } = session
    await session.write((db) => revokeKey(db, fingerprint, reason), options)
    const all = listBaselines(workspace)
    const dependent = all.filter(({ drewOn }) => drewOn.some(({ signer }) => signer?.fingerprint === fingerprint))
    const baselines = dependent.map(({ number }) => number)
    if (!dependent.includes(all[0])) return { baselines, proposal: null }

    const { period, transfer, sources: names } = all[0]
    const sources = usableSources(workspace).flatMap(({ id, name }) => (names.includes(name) ? [id] : []))
    const request = { sources, period, method: transfer.method, seed: transfer.seed }
    // The revocation stands whatever becomes of the proposal, so it is too late for a cancel.
    try {
      return { baselines, proposal: await session.run('propose', request, { onProgress: options.onProgress }) }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return { baselines, proposal: null, problem: error.problem }
    }
  },

  'vendor.makeKey': (request, session, options) => session.run('makeVendorKey', request, options),
  'vendor.preview': (request, session, options) => session.run('previewPackage', request, options),
  'vendor.pack': (request, session, options) => session.run('packBaseline', request, options)
}
