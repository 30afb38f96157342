// Times the default transfer, each case in a process of its own: node test/bench/transfer-speed.ts
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { decodeNetwork, encodeNetwork } from '../../src-main/exchange/plnet.ts'
import { entityCount, linkCount } from '../../src-main/network/network.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { syntheticPlants, syntheticSites } from '../tinet/synthetic.ts'

const SHAPES = { 'random graph': (entities) => syntheticSites({ entities }), 'renamed plant': syntheticPlants }

function measure(folder) {
  const [source, target] = ['source', 'target'].map((name) => decodeNetwork(readFileSync(join(folder, name)), name))
  const seconds = () => {
    const started = performance.now()
    transfer({ sources: [{ name: 'source', network: source }], target })
    return Number(((performance.now() - started) / 1000).toFixed(3))
  }
  const first = seconds()
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024)
  return {
    entities: entityCount(source),
    links: linkCount(source),
    first,
    again: Math.min(seconds(), seconds()),
    megabytes
  }
}

if (process.argv[2]) console.log(JSON.stringify(measure(process.argv[2])))
else {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
  const rows = []
  for (const [shape, make] of Object.entries(SHAPES)) {
    for (const size of [1200, 10_000, 100_000]) {
      const sites = make(size)
      for (const name of ['source', 'target']) writeFileSync(join(folder, name), encodeNetwork(sites[name]))
      rows.push({
        shape,
        ...JSON.parse(execFileSync(process.execPath, [import.meta.filename, folder], { encoding: 'utf8' }))
      })
    }
  }
  console.table(rows)
  rmSync(folder, { recursive: true })
}
