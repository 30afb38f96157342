// Times `plumbline report` on a workspace that holds many findings: node test/bench/report-speed.ts [FINDINGS]
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { putFinding, wholeFindings } from '../../src-main/store/findings.ts'
import { isWorkspace, Workspace } from '../../src-main/store/workspace.ts'
import { timed } from './timing.ts'

const count = Number(process.argv[2] ?? 10_000)
const folder = mkdtempSync(join(tmpdir(), 'plumbline-'))
const plumbline = (...args) => timed(process.execPath, 'src-main/cli/main.ts', ...args)
try {
  plumbline('demo', '--out', folder)
  const path = readdirSync(folder)
    .map((name) => join(folder, name))
    .find(isWorkspace)
  const workspace = Workspace.open(path, 'command line')
  // The simulated plant's findings over and over, with all their evidence and plots.
  const findings = wholeFindings(workspace, 'open')
  await workspace.write(() => {
    for (let i = findings.length; i < count; i++) putFinding(workspace, undefined, 1, findings[i % findings.length])
  })
  workspace.close()
  const out = join(folder, 'large')
  const took = plumbline('report', '--workspace', path, '--out', out)
  const [report] = readdirSync(out)
  const megabytesOf = (name) => Math.round(statSync(join(out, report, name)).size / 1e6)
  console.log({ findings: count, ...took, pdf: megabytesOf('report.pdf'), json: megabytesOf('findings.json') })
} finally {
  rmSync(folder, { recursive: true })
}
