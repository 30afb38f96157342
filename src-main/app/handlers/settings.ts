import { backendChoice, chooseBackend } from '../../store/settings.ts'
import { pickedFrom } from '../slice/backends.ts'
import type { Feature } from './handler.ts'

export const settingHandlers: Feature<'settings'> = {
  async 'settings.backends'(_, session, options) {
    const statuses = await session.run('probeBackends', undefined, options)
    const choice = backendChoice(session.workspace)
    return { statuses, choice, picked: pickedFrom(statuses, choice) }
  },
  'settings.chooseBackend': ({ choice, person }, session, options) =>
    session.write((db) => chooseBackend(db, choice, person), options)
}
