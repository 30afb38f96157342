import { activeHours, listImports } from '../../store/imports.ts'
import { suggestedPeriod } from '../../store/suggested-period.ts'
import { timesFor, type Feature } from './handler.ts'

export const importHandlers: Feature<'imports'> = {
  'imports.add': (request, session, options) =>
    session.run('import', { path: request.path, times: timesFor(request, session) }, options),
  'imports.list': (_, { workspace }) => listImports(workspace),
  'imports.activity': (_, { workspace }) => ({
    hours: activeHours(workspace),
    suggested: suggestedPeriod(workspace)
  })
}
