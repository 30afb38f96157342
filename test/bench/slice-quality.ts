// The talk's tables, with its ablations: node test/bench/slice-quality.ts FOLDER, where FOLDER holds the link sets.
import { join } from 'node:path'
import { SLICE_DEFAULTS, SLICE_METHODS } from '#shared/slice.ts'
import { useBackend } from '../../src-main/compute/backends/use-backend.ts'
import { adjacencyOf, degreeOf } from '../../src-main/network/adjacency.ts'
import { findEntity } from '../../src-main/network/network.ts'
import { scoreLinks, trainSlice } from '../../src-main/slice/slice.ts'
import { linksOf, networkOf } from '../network/networks.ts'
import { aucOn, f1On, linkSet } from './link-sets.ts'

const DAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => `iscx-day${day}`)

const bySlice = (settings) => async (network, negatives) => {
  const model = await trainSlice(network, { ...SLICE_DEFAULTS, negatives, ...settings })
  return (rows) => scoreLinks(model, network, rows)
}

function byDegree(network) {
  const graph = adjacencyOf(network)
  const degree = (name) => degreeOf(graph, findEntity(network, 'entity', name)) || 0
  return (rows) => Float32Array.from(rows, ({ source, target }) => Math.max(degree(source), degree(target)))
}

/** With the dots gone, no address tells its subnet. */
async function withoutNames(network, negatives) {
  const plain = (link) => ({
    ...link,
    source: link.source.replaceAll('.', '_'),
    target: link.target.replaceAll('.', '_')
  })
  const score = await bySlice({})(networkOf(linksOf(network).map(plain)), negatives)
  return (rows) => score(rows.map(plain))
}

const METHODS = {
  degree: byDegree,
  ...Object.fromEntries(SLICE_METHODS.map((method) => [method, bySlice({ method })]))
}

async function table(names, negatives, methods) {
  const rows = {}
  for (const name of names) {
    const set = linkSet(join(process.argv[2], name), negatives)
    rows[name] = {}
    for (const [method, train] of Object.entries(methods)) {
      const score = await train(set.network, negatives)
      const [valid, test] = [await score(set.valid), await score(set.test)]
      rows[name][method] = `${aucOn(set.test, test).toFixed(3)} / ${f1On(set, valid, test).toFixed(3)}`
    }
  }
  console.log(`AUC / F1 with ${negatives} negatives`)
  console.table(rows)
}

await useBackend('wasm')
await table([...DAYS, 'amazon', 'dblp', 'freebase'], 'uniform', METHODS)
await table(DAYS, 'hard', { ...METHODS, 'no subnets': withoutNames })
await table(['iscx-day2'], 'hard', { 'paper preset': bySlice({ preset: 'paper' }) })
