// One large event table through `learn`, `import` and the window's API: node test/bench/import-large.ts [MEGABYTES] [DAYS]
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createApp } from '../../src-main/app/app.ts'
import { seededRandom } from '../../src-main/compute/random.ts'
import { plumbline, timed } from './timing.ts'

const ROW_BYTES = 106

/** Over 20,000 links. The more `days`, the more hourly buckets there are to pack and store. */
function writeLog(path, bytes, days) {
  const meanStep = (days * 86_400_000 * ROW_BYTES) / bytes
  const random = seededRandom(1)
  appendFileSync(path, 'time,source,source_type,relation,target,target_type\n')
  for (let time = Date.UTC(2026, 2, 2); statSync(path).size < bytes;) {
    const rows = Array.from({ length: 20_000 }, () => {
      const link = Math.floor(random() ** 3 * 20_000)
      const ends = `/opt/scada/bin/task${link % 97}.bin,process,${link % 3 ? 'read' : 'write'},/var/lib/scada/area-${link % 211}/point${link}.dat,file`
      return `${new Date((time += random() * 2 * meanStep)).toISOString()},${ends}\n`
    })
    appendFileSync(path, rows.join(''))
  }
}

process.env.PLUMBLINE_PASSPHRASE = 'only for the benchmark'

/** What the window's main process does on a drop. With `cancel`, it presses Cancel half-way. */
async function asWindow(workspace, path, cancel) {
  const app = createApp({ door: 'window', dataFolder: workspace })
  await app.call('workspace.open', { path: workspace })
  await app.call('people.signIn', { name: 'Bench', passphrase: process.env.PLUMBLINE_PASSPHRASE })
  const stop = new AbortController()
  let [reports, cancelledAt] = [0, 0]
  const onProgress = ({ fraction }) => {
    reports++
    if (!cancel || fraction < 0.5 || cancelledAt) return
    cancelledAt = performance.now()
    stop.abort()
  }
  await app.call('imports.add', { path }, { signal: stop.signal, onProgress }).catch((error) => {
    if (error.name !== 'AbortError') throw error
  })
  const stored = (await app.call('imports.list', {})).length
  const msToCancel = Math.round(performance.now() - cancelledAt)
  await app.close()
  if (stored !== (cancel ? 0 : 1)) throw new Error(`${stored} imports were stored.`)
  return { reports, msToCancel }
}

async function compare(megabytes, days) {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
  const log = join(folder, 'log.csv')
  const newWorkspace = (name) => {
    plumbline('init', '--workspace', join(folder, name), '--site', 'Bench', '--person', 'Bench')
    return join(folder, name)
  }
  try {
    writeLog(log, megabytes * 1e6, days)
    const [first, second] = [newWorkspace('first'), newWorkspace('second')]
    console.table({
      learn: plumbline('learn', log, '--out', join(folder, 'log.plnet')),
      import: plumbline('import', log, '--workspace', first, '--person', 'Bench'),
      "the window's API": timed(process.execPath, import.meta.filename, 'window', second, log),
      'import again, all duplicates': plumbline('import', log, '--workspace', first, '--person', 'Bench')
    })
    const { reports, msToCancel } = await asWindow(newWorkspace('third'), log, true)
    console.log(`Cancelled half-way in ${msToCancel} ms, after ${reports} reports of progress.`)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

const [what = '500', ...rest] = process.argv.slice(2)
await (what === 'window' ? asWindow(rest[0], rest[1], false) : compare(Number(what), Number(rest[0] ?? 7)))
