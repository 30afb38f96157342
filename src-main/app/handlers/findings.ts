import { neighbourhoodOf } from '../../detect/neighbourhood.ts'
import { baselineNetworkId } from '../../store/baselines.ts'
import { decide, reopen } from '../../store/decisions.ts'
import { getFinding, listFindings } from '../../store/findings.ts'
import type { Feature } from './handler.ts'

export const findingHandlers: Feature<'findings'> = {
  'findings.check': (request, session, options) => session.run('check', request, options),
  'findings.list': ({ show, ...range }, { workspace }) => listFindings(workspace, show, range),
  'findings.get': ({ id }, { workspace }) => getFinding(workspace, id),
  async 'findings.neighbourhood'({ id }, session) {
    const finding = getFinding(session.workspace, id)
    return neighbourhoodOf(finding, await session.network(baselineNetworkId(session.workspace, finding.baseline)))
  },
  'findings.decide': (request, session, options) => session.write((db) => decide(db, request), options),
  'findings.reopen': (request, session, options) => session.write((db) => reopen(db, request), options)
}
