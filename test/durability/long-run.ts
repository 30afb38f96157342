// npm run test:durability -- [kills] [seed]
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { seededRandom } from '../../src-main/compute/random.ts'
import { STEPS } from './site.ts'
import { canMount, Trials } from './trials.ts'

process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, '../../node_modules/.cache/compiled')

const [kills = 200, seed = 1] = process.argv.slice(2).map(Number)
const random = seededRandom(seed)
const folder = mkdtempSync(join(tmpdir(), 'plumbline-durability-'))
console.log(`Seed ${seed}. After a failure the workspace stays in ${folder}.`)

const trials = await Trials.in(folder)
const tally = new Map<string, number>()
function note(what: string): void {
  tally.set(what, (tally.get(what) ?? 0) + 1)
  console.log(what)
}

// Storing is a small part of a step, and the one that matters, so every other round aims at it.
for (let done = 0; done < kills;) {
  const step = STEPS[done % STEPS.length]
  const ending = await trials.kill(step, Math.floor(done / STEPS.length) % 2 ? 'begun' : 'storing', 1.1 * random())
  if (!ending) continue
  note(`kill, ${step}: ${ending}`)
  done++
}
if (process.platform !== 'win32')
  for (const step of STEPS)
    for (const kilobytes of [16, 64, 96, 128, 192, 320, 2048, 16_384])
      note(
        `${canMount(folder) ? 'full disk' : 'size limit'}, ${step}: ${await trials.fillDisk(step, 1024 * kilobytes)}`
      )
for (const step of ['import', 'approval', 'migration'] as const)
  for (let round = 0; round < 3; round++) note(`two programs, ${step}: ${(await trials.race(step)).join(' and ')}`)

console.table(Object.fromEntries([...tally].sort()))
rmSync(folder, { recursive: true })
