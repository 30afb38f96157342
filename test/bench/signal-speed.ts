// Times `learn` and `detect` on signal tables: node test/bench/signal-speed.ts, after a build.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { randomNormal, seededRandom } from '../../src-main/compute/random.ts'
import { plumbline } from './timing.ts'

const SIGNALS = 1000
const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
const random = seededRandom(1)

/** Units of ten signals: two that wander by themselves, and eight that follow them. */
function table(rows) {
  const path = join(folder, `${rows}.csv`)
  const values = new Float64Array(SIGNALS)
  writeFileSync(path, `time,${Array.from(values, (_, i) => `tag${i}`)}\n`)
  for (let row = 0; row < rows; row++) {
    for (let i = 0, place = 0; i < SIGNALS; place = ++i % 10)
      values[i] =
        place < 2
          ? 0.9 * values[i] + randomNormal(random)
          : 0.3 * values[i] + values[i - place] + (place / 4) * values[i - place + 1] + 0.2 * randomNormal(random)
    appendFileSync(
      path,
      `${new Date(Date.UTC(2026, 2, 2) + row * 60_000).toISOString()},${Array.from(values, (value) => (100 + value).toFixed(3))}\n`
    )
  }
  return path
}

const results = {}
const baseline = join(folder, 'baseline.plnet')
for (const rows of [5000, 50_000]) {
  results[`learn, ${rows} rows`] = plumbline('learn', table(rows), '--out', baseline)
  const detect = plumbline('detect', table(rows), '--baseline', baseline, '--out', join(folder, 'findings.json'))
  results[`detect, ${rows} rows`] = {
    ...detect,
    'million values a second': Number(((rows * SIGNALS) / detect.seconds / 1e6).toFixed(1))
  }
}
console.table(results)
rmSync(folder, { recursive: true })
