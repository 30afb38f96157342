import { backendChoice, chooseBackend, detectionSettings, setBudget, setPack } from '../../store/settings.ts'
import { pickedFrom } from '../slice/backends.ts'
import type { Feature } from './handler.ts'

export const settingHandlers: Feature<'settings'> = {
  async 'settings.backends'(_, session, options) {
    const statuses = await session.run('probeBackends', undefined, options)
    const choice = backendChoice(session.workspace)
    return { statuses, choice, picked: pickedFrom(statuses, choice) }
  },
  'settings.chooseBackend': ({ choice, person }, session, options) =>
    session.write((db) => chooseBackend(db, choice, person), options),
  'settings.detection': (_, { workspace }) => detectionSettings(workspace),
  async 'settings.setBudget'({ budget, person }, session, options) {
    await session.write((db) => setBudget(db, budget, person), options)
    return detectionSettings(session.workspace)
  },
  'settings.loadPack': (request, session, options) => session.run('loadPack', request, options),
  'settings.savePack': (request, session, options) => session.run('savePack', request, options),
  async 'settings.resetPack'({ person }, session, options) {
    await session.write((db) => setPack(db, null, person), options)
    return detectionSettings(session.workspace)
  }
}
