// Times `detect` beside `learn` on the same file: node test/bench/detection-speed.ts, after a build.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { randomBelow, seededRandom } from '../../src-main/compute/random.ts'
import { plumbline } from './timing.ts'

const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
const random = seededRandom(1)
const START = Date.UTC(2026, 2, 2)
const WEEK = 7 * 86_400_000

function table(name, rows, rowOf) {
  const path = join(folder, name)
  writeFileSync(path, 'time,source,source_type,relation,target,target_type\n')
  for (let done = 0; done < rows; done += 50_000)
    appendFileSync(path, Array.from({ length: Math.min(50_000, rows - done) }, (_, i) => rowOf(done + i)).join(''))
  return path
}

/** A week of 100 programs on 20 files each. In `later`, one event in a hundred is on one of 500 new links. */
const week = (rows, later) => (row) => {
  const time = new Date(START + WEEK * (later + row / rows)).toISOString()
  const file = later && random() < 0.01 ? `new${randomBelow(random, 5)}` : `file${randomBelow(random, 20)}`
  return `${time},C:\\Plant\\tool${randomBelow(random, 100)}.exe,process,create,C:\\Plant\\Data\\${file}.dat,file\n`
}

const out = (ending) => ['--out', join(folder, `out.${ending}`)]
const baseline = join(folder, 'baseline.plnet')
plumbline('learn', table('normal.csv', 1e6, week(1e6, 0)), '--out', baseline)
const scan = (row) =>
  `${new Date(START + WEEK + 10 * row).toISOString()},10.9.9.9,host,refused,10.${row >> 16}.${(row >> 8) & 255}.${row & 255}:22,socket\n`
const results = {}
for (const [name, rows, rowOf] of [
  ['1 million events', 1e6, week(1e6, 1)],
  ['10 million events', 1e7, week(1e7, 1)],
  ['a scan of 100,000', 1e5, scan]
]) {
  const file = table('later.csv', rows, rowOf)
  results[`${name}: learn`] = plumbline('learn', file, ...out('plnet'))
  results[`${name}: detect --no-slice`] = plumbline(
    'detect',
    file,
    '--baseline',
    baseline,
    '--no-slice',
    ...out('json')
  )
  results[`${name}: detect, with training`] = plumbline('detect', file, '--baseline', baseline, ...out('json'))
}
console.table(results)
rmSync(folder, { recursive: true })
