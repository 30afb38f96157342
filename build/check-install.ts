// Installs the last commit elsewhere, from a tarball and from a git URL, and runs the demo there.
// It uses the Node that runs npm, so start it with the oldest one supported. Slow, and needs the registry.
import { globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { npm as runNpm, run, SetUpError } from './commands.ts'

export function checkInstall(): void {
  const node = process.env.npm_node_execpath!
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH }
  const npm = (cwd: string, ...args: string[]): string => runNpm(args, { cwd, env })
  const scratch = mkdtempSync(join(tmpdir(), 'plumbline-'))
  try {
    const clone = join(scratch, 'clone')
    run('git', ['clone', '.', clone])
    const tarball = join(clone, npm(clone, 'pack').trim().split('\n').at(-1)!)

    for (const [name, address] of Object.entries({ tarball, git: `git+${pathToFileURL(clone).href}` })) {
      const project = join(scratch, name)
      mkdirSync(project)
      writeFileSync(join(project, 'package.json'), '{}')
      npm(project, 'install', address)
      npm(project, 'exec', '--no', '--', 'plumbline', 'demo', '--out', 'demo')
      if (globSync('demo/**/report.pdf', { cwd: project }).length === 0) {
        throw new SetUpError(`Installed from ${address}, the demo wrote no report.`)
      }
      console.log(`${name}: installed on Node ${run(node, ['--version']).trim()}, and the demo wrote its report`)
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
