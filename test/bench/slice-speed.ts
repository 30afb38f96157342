// Times SLiCE on wasm: node test/bench/slice-speed.ts FOLDER, after a build, where FOLDER holds the link sets.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import { useBackend } from '../../src-main/compute/backends/use-backend.ts'
import { linkCount } from '../../src-main/network/network.ts'
import { scoreLinks, trainSlice } from '../../src-main/slice/slice.ts'
import { networkOf } from '../network/networks.ts'
import { drawn } from '../slice/graphs.ts'
import { linkSet } from './link-sets.ts'
import { plumbline, secondsOf } from './timing.ts'

const scratch = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
await useBackend('wasm')

const sets = {}
for (const name of ['iscx-day2', 'iscx-day5', 'amazon', 'dblp', 'freebase']) {
  const folder = join(process.argv[2], name)
  const files = [
    join(folder, 'test.csv.gz'),
    '--network',
    join(folder, 'train.csv.gz'),
    '--out',
    join(scratch, 'out.csv')
  ]
  const whole = plumbline('score-links', ...files, '--backend', 'wasm')
  const { network, valid, test } = linkSet(folder, 'uniform')
  const model = await trainSlice(network, SLICE_DEFAULTS)
  const pairs = [...valid, ...test]
  await scoreLinks(model, network, valid)
  const seconds = await secondsOf(() => scoreLinks(model, network, pairs))
  sets[name] = {
    links: linkCount(network),
    ...whole,
    pairs: pairs.length,
    'pairs a second': Math.round(pairs.length / seconds)
  }
}
console.table(sets)
rmSync(scratch, { recursive: true })

const growth = {}
for (const links of [5000, 50_000, 500_000]) {
  // Half of the targets are hubs.
  const network = networkOf(drawn(links, 0, (below) => [below(links / 4), below(below(2) ? links / 4 : 20)]).known)
  growth[links] = { seconds: await secondsOf(() => trainSlice(network, SLICE_DEFAULTS)) }
}
console.table(growth)
