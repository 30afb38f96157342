import { listBaselines } from '../../store/baselines.ts'
import { activeHours, importedPeriod, listImports } from '../../store/imports.ts'
import { timesFor, type Feature } from './handler.ts'

export const importHandlers: Feature<'imports'> = {
  'imports.add': (request, session, options) =>
    session.run('import', { path: request.path, times: timesFor(request, session) }, options),
  'imports.list': (_, { workspace }) => listImports(workspace),
  'imports.activity': (_, { workspace }) => ({
    hours: activeHours(workspace),
    suggested: listBaselines(workspace).at(0)?.period ?? importedPeriod(workspace)
  })
}
