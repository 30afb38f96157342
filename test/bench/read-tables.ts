// The whole `learn` command on an event CSV, beside pandas and DuckDB counting its links.
// node test/bench/read-tables.ts PYTHON [ROWS]    PYTHON has pandas and duckdb.
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { plumbline, timed } from './timing.ts'

const [python, rows = '2000000'] = process.argv.slice(2)
const LINKS = 20_000
const ENDS = 'source, source_type, relation, target, target_type'

let state = 1
const draw = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
/** A few names are common and most are rare, as in a real log. */
const skewed = (count) => Math.floor(count ** draw())

function writeEvents(path) {
  const links = Array.from({ length: LINKS }, (_, i) => {
    const source = `C:\\Program Files\\Vendor\\Tool${skewed(300)}.exe,process`
    return i % 3
      ? `${source},load,C:\\Windows\\System32\\library${skewed(3000)}.dll,dll`
      : `${source},create,C:\\ProgramData\\Vendor\\Logs\\shift${skewed(5000)}.log,file`
  })
  appendFileSync(path, `time,${ENDS.replaceAll(' ', '')}\n`)
  for (let done = 0; done < Number(rows); done += 10_000) {
    const timeOf = (i) => new Date(Date.UTC(2026, 2, 2) + (done + i) * 300).toISOString()
    appendFileSync(path, Array.from({ length: 10_000 }, (_, i) => `${timeOf(i)},${links[skewed(LINKS)]}\n`).join(''))
  }
}

const PANDAS = `import sys, pandas
pandas.read_csv(sys.argv[1]).groupby("${ENDS}".split(", ")).size()`
const DUCKDB = `import sys, duckdb
duckdb.sql("set threads = 2")
duckdb.execute("select ${ENDS}, count(*), epoch(min(time)), epoch(max(time)) from read_csv(?) group by all", [sys.argv[1]]).fetchall()`

const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
try {
  const file = join(folder, 'events.csv')
  writeEvents(file)
  console.log(`${rows} rows, ${Math.round(statSync(file).size / 1e6)} MB`)
  console.table({
    plumbline: plumbline('learn', file, '--out', join(folder, 'events.plnet')),
    pandas: timed(python, '-c', PANDAS, file),
    duckdb: timed(python, '-c', DUCKDB, file)
  })
} finally {
  rmSync(folder, { recursive: true })
}
