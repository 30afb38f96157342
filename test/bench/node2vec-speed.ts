// node2vec against gensim on the same walks: node test/bench/node2vec-speed.ts PYTHON FOLDER...
// PYTHON has gensim and scikit-learn. A folder holds train.csv.gz and test.csv.gz: source,relation,target[,label].
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Papa from 'papaparse'
import { range } from '../../src-main/compute/arrays.ts'
import { adjacencyFrom } from '../../src-main/network/adjacency.ts'
import { node2vec, NODE2VEC_DEFAULTS, walksOf } from '../../src-main/slice/node2vec.ts'

const SEED = 1
const [python, ...folders] = process.argv.slice(2)

function read(folder) {
  const numbers = new Map()
  const numberOf = (name) => numbers.get(name) ?? numbers.set(name, numbers.size).get(name)
  const [train, test] = ['train', 'test'].map((part) =>
    Papa.parse(gunzipSync(readFileSync(join(folder, `${part}.csv.gz`))).toString(), {
      header: true,
      skipEmptyLines: true
    }).data.map(({ source, target, label }) => [numberOf(source), numberOf(target), Number(label)])
  )
  const [sources, targets] = [0, 1].map((end) => Int32Array.from(train, (link) => link[end]))
  return { graph: adjacencyFrom(numbers.size, sources, targets, range(train.length)), test }
}

const scratch = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
const rows = []
for (const folder of folders) {
  const { graph, test } = read(folder)
  const walks = Array.from(walksOf(graph, NODE2VEC_DEFAULTS, SEED), (walk) => walk.join(' '))
  writeFileSync(join(scratch, 'walks'), walks.join('\n'))
  for (const threads of new Set([1, availableParallelism()])) {
    const [started, cpuBefore] = [performance.now(), process.cpuUsage()]
    const vectors = await node2vec(graph, NODE2VEC_DEFAULTS, { seed: SEED, threads })
    const { user, system } = process.cpuUsage(cpuBefore)
    const ours = { seconds: (performance.now() - started) / 1000, cpu: (user + system) / 1e6 }
    writeFileSync(join(scratch, 'vectors'), vectors)
    const { gensim, auc } = JSON.parse(
      execFileSync(python, [join(import.meta.dirname, 'node2vec-gensim.py'), scratch], {
        input: JSON.stringify({ ...NODE2VEC_DEFAULTS, seed: SEED, threads, test }),
        env: { ...process.env, OPENBLAS_NUM_THREADS: '1' },
        encoding: 'utf8'
      })
    )
    const both = (a, b, digits) => `${a.toFixed(digits)} / ${b.toFixed(digits)}`
    rows.push({
      set: basename(folder),
      threads,
      seconds: both(ours.seconds, gensim.seconds, 1),
      'CPU seconds': both(ours.cpu, gensim.cpu, 1),
      'times as fast, by CPU': Number((gensim.cpu / ours.cpu).toFixed(1)),
      'AUC, cosine': both(auc.ours.cosine, auc.gensim.cosine, 3),
      'AUC, fitted': both(auc.ours.fitted, auc.gensim.fitted, 3)
    })
  }
}
rmSync(scratch, { recursive: true })
console.log('Plumbline / gensim')
console.table(rows)
