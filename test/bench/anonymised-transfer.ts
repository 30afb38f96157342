// What anonymising costs a transfer: node test/bench/anonymised-transfer.ts FOLDER, where FOLDER holds the host logs.
import { generateKeyPairSync } from 'node:crypto'
import { outgoing } from '../../src-main/exchange/anonymise.ts'
import { simulateSite } from '../../src-main/sample/plant.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { f1Against, learnFrom } from '../network/networks.ts'
import { hostLogs } from './host-logs.ts'

const KEYS = Array.from({ length: 5 }, () => generateKeyPairSync('ed25519').privateKey)
const PAIRS = [
  ['workstation5', 'workstation6'],
  ['mkt01', 'prd01'],
  ['nextcloud', 'wordpress'],
  ['department-a', 'department-b']
]

function compare(source, target, truth) {
  const f1Of = f1Against(truth)
  const f1 = (network) => f1Of(transfer({ sources: [{ name: 'source', network }], target }).network)
  const scores = KEYS.map((key) => f1(outgoing(source, { key, hide: [], keep: [] }).network))
  return {
    'no transfer': f1Of(target).toFixed(3),
    'real names': f1(source).toFixed(3),
    'anonymised, worst key': Math.min(...scores).toFixed(3),
    'best key': Math.max(...scores).toFixed(3)
  }
}

const logs = hostLogs(process.argv[2])
const site = (site, days) => learnFrom(simulateSite({ site, days }))
console.table({
  'simulated plant': compare(site('vendor', 30), site('new', 3), site('new', 30)),
  ...Object.fromEntries(
    PAIRS.map(([from, to]) => [`${from} to ${to}`, compare(logs[from].mature, logs[to].young(0.25), logs[to].mature)])
  )
})
