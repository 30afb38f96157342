import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'

/** A copy of the launcher around a stand-in command, started by a Node that says it is version 20. */
function installation({ cli, node = 'whole' }: { cli?: string; node?: 'whole' | 'without its program' | 'absent' }) {
  const root = fs.mkdtempSync(join(tmpdir(), 'plumbline '))
  onTestFinished(() => fs.rmSync(root, { recursive: true }))
  const write = (path: string, text: string) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    fs.writeFileSync(join(root, path), text)
  }
  write('package.json', '{"type":"module"}')
  write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '20.0.0' })")
  for (const name of ['plumbline.js', 'pinned-node.js'])
    write(`build/${name}`, fs.readFileSync(`build/${name}`, 'utf8'))
  if (cli) write('out/main/cli.js', cli)
  fs.mkdirSync(join(root, 'node_modules'))
  if (node === 'whole') fs.symlinkSync(resolve('node_modules/node'), join(root, 'node_modules/node'), 'junction')
  if (node === 'without its program') write('node_modules/node/package.json', '{}')
  return ['--require', join(root, 'old.cjs'), join(root, 'build/plumbline.js')]
}

const run = (args: string[], input = '') => spawnSync(process.execPath, args, { input, encoding: 'utf8' })

test('an old Node hands arguments, streams and the exit code to a recent one', () => {
  const cli = `import { readFileSync } from 'node:fs'
    console.log(JSON.stringify([parseInt(process.versions.node), process.argv.slice(2), readFileSync(0, 'utf8')]))
    console.error('refused')
    process.exitCode = 2`
  const { status, stdout, stderr } = run([...installation({ cli }), 'a b', '--out', '"$x"'], 'piped')
  expect(JSON.parse(stdout)).toEqual([24, ['a b', '--out', '"$x"'], 'piped'])
  expect([status, stderr]).toEqual([2, 'refused\n'])
})

test.skipIf(process.platform === 'win32').each([
  ['handles', "process.on('SIGTERM', () => process.exit(7));", [7, null]],
  ['dies of', '', [null, 'SIGTERM']]
])('the launcher ends as the command does when that %s a signal', async (_, handler, ending) => {
  const cli = `${handler} setTimeout(() => {}, 60_000); console.log('ready')`
  const launcher = spawn(process.execPath, installation({ cli }))
  await once(launcher.stdout, 'data')
  launcher.kill('SIGTERM')
  expect(await once(launcher, 'close')).toEqual(ending)
})

test.each([
  [{}, 'npm run build'],
  [{ cli: ';', node: 'absent' as const }, 'npm install'],
  [{ cli: ';', node: 'without its program' as const }, 'install-node.js']
])('an unfinished installation %j names its remedy', (state, remedy) => {
  const { status, stderr } = run(installation(state))
  expect(stderr).toContain(remedy)
  expect(status).toBe(1)
})
