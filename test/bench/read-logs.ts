// The whole `learn` command on each kind of log, beside pandas counting the links of those that it can read.
// node test/bench/read-logs.ts PYTHON [RECORDS]    PYTHON has pandas.
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { plumbline, timed } from './timing.ts'

const [python, records = '500000'] = process.argv.slice(2)
const BATCH = 10_000
const ZEEK = [
  'ts',
  'uid',
  'id.orig_h',
  'id.orig_p',
  'id.resp_h',
  'id.resp_p',
  'proto',
  'orig_bytes',
  'conn_state',
  'history'
]
const ZEEK_ENDS = '["id.orig_h", "id.resp_h", "id.resp_p", "conn_state"]'

const flowAt = (i) => ({
  time: Date.UTC(2026, 2, 2) + i * 300,
  client: `10.0.0.${i % 50}`,
  from: 49152 + (i % 16_000),
  server: `10.0.1.${i % 37}`,
  to: [502, 102, 443][i % 3]
})
const zeekCells = ({ time, client, from, server, to }, i) => [
  time / 1000,
  `C${i}`,
  client,
  from,
  server,
  to,
  'tcp',
  80,
  'SF',
  'ShADadFf'
]
const iso = (time) => new Date(time).toISOString()

const LOGS = {
  'Zeek TSV': {
    header: `#separator \\x09\n#fields\t${ZEEK.join('\t')}\n`,
    line: (flow, i) => zeekCells(flow, i).join('\t'),
    pandas: `read_csv(sys.argv[1], sep="\\t", comment="#", names=${JSON.stringify(ZEEK)}).groupby(${ZEEK_ENDS})`
  },
  'Zeek JSON': {
    line: (flow, i) => JSON.stringify(Object.fromEntries(zeekCells(flow, i).map((cell, at) => [ZEEK[at], cell]))),
    pandas: `read_json(sys.argv[1], lines=True).groupby(${ZEEK_ENDS})`
  },
  nfdump: {
    header: 'firstSeen,duration,proto,srcAddr,srcPort,dstAddr,dstPort,packets,bytes,flows\n',
    line: ({ time, client, from, server, to }) =>
      `${iso(time).replace('T', ' ').slice(0, -1)},0.1,6,${client},${from},${server},${to},3,180,1`,
    pandas: 'read_csv(sys.argv[1], parse_dates=["firstSeen"]).groupby(["srcAddr", "dstAddr", "dstPort"])'
  },
  syslog: {
    line: ({ time, client, from, server, to }) =>
      `${iso(time)} fw1 kernel: IN=eth0 OUT=eth1 SRC=${client} DST=${server} LEN=60 TTL=64 PROTO=TCP SPT=${from} DPT=${to} SYN URGP=0`
  },
  auditd: {
    line: ({ time }, i) =>
      [
        [
          'SYSCALL',
          `arch=c000003e syscall=257 success=yes exit=3 a0=ffffff9c ppid=1 pid=${i % 900} uid=0 exe="/usr/bin/tool${i % 50}"`
        ],
        ['CWD', 'cwd="/srv"'],
        ['PATH', `item=0 name="shift${i % 37}.log" inode=4 nametype=NORMAL`]
      ]
        .map(([type, fields]) => `type=${type} msg=audit(${(time / 1000).toFixed(3)}:${i}): ${fields}`)
        .join('\n')
  }
}

const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'))
try {
  const results = {}
  for (const [name, { header = '', line, pandas }] of Object.entries(LOGS)) {
    const file = join(folder, name)
    appendFileSync(file, header)
    for (let done = 0; done < Number(records); done += BATCH)
      appendFileSync(file, Array.from({ length: BATCH }, (_, i) => `${line(flowAt(done + i), done + i)}\n`).join(''))
    results[name] = {
      fileMegabytes: Math.round(statSync(file).size / 1e6),
      ...plumbline('learn', file, '--out', join(folder, 'log.plnet')),
      pandasCpu: pandas ? timed(python, '-c', `import sys, pandas; pandas.${pandas}.ngroups`, file).cpu : null
    }
    rmSync(file)
  }
  console.table(results)
} finally {
  rmSync(folder, { recursive: true })
}
