// The program that is killed: it takes one step, and says on stdout how far it has come.
import { writeSync } from 'node:fs'
import { toFailure } from '#shared/errors.ts'
import { explained } from '../../src-main/app/system-errors.ts'
import { MIGRATIONS } from '../../src-main/store/migrate.ts'
import { Workspace } from '../../src-main/store/workspace.ts'
import { LATER_MIGRATIONS, signedIn, takeStep, type Step } from './site.ts'

const [step, workspace, file] = process.argv.slice(2) as [Step, string, string]
const say = (word: string): void => void writeSync(1, `${word}\n`)

try {
  if (step === 'migration') {
    say('begun')
    say('storing')
    const migrated = Workspace.open(workspace, 'command line', [...MIGRATIONS, ...LATER_MIGRATIONS])
    say('done')
    migrated.close()
  } else {
    const app = await signedIn(workspace)
    say('begun')
    await takeStep[step](app, file, { onProgress: ({ stage }) => stage === 'Storing' && say('storing') })
    say('done')
    await app.close()
  }
} catch (error) {
  const failure = toFailure(explained(error))
  say(failure.kind === 'input' ? `refused: ${failure.problem.cause}` : `failed: ${String(error)}`)
}
