import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { seededRandom } from '../../src-main/compute/random.ts'
import '../app/fixtures.ts'
import { STEPS } from './site.ts'
import { Trials } from './trials.ts'

const folder = mkdtempSync(join(tmpdir(), 'plumbline-'))
afterAll(() => rmSync(folder, { recursive: true, force: true }))
const trials = await Trials.in(folder)
const random = seededRandom(1)

it.each(STEPS)('is whole after a kill during one %s', async (step) => {
  let ending = null
  for (let share = random(); !ending; share /= 2) ending = await trials.kill(step, 'storing', share)
  expect(['undone', 'stored', 'acknowledged']).toContain(ending)
})

it.skipIf(process.platform === 'win32')('refuses an import on a full disk, and stores none of it', async () => {
  expect(await trials.fillDisk('import', 128 * 1024)).toBe('undone')
})

it('counts records once when two programs import them at once', async () => {
  expect(await trials.race('import')).toEqual(['done', 'done'])
})
