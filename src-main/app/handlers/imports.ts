import { activeHours, listImports } from '../../store/imports.ts'
import { suggestedPeriod } from '../../store/suggested-period.ts'
import type { Feature } from './handler.ts'

export const importHandlers: Feature<'imports' | 'tables'> = {
  'imports.add': ({ path, feed, ...given }, session, options) => session.run('import', { path, feed, given }, options),
  'tables.preview': ({ path, ...given }, session, options) => session.run('previewTable', { path, given }, options),
  'imports.list': (_, { workspace }) => listImports(workspace),
  'imports.activity': (_, { workspace }) => ({
    hours: activeHours(workspace),
    suggested: suggestedPeriod(workspace)
  })
}
