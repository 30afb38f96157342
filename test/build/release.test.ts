import { appendFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import * as parts from '../../build/release/components.ts'
import { addTensorFlow } from '../../build/release/folder.ts'
import manifest from '../../package.json' with { type: 'json' }
import { runChecks } from '../../src-main/app/self-test/checks.ts'
import { checkFiles, checksumsOf, filesIn } from '../../src-main/app/self-test/installation.ts'
import { attemptsIn } from '../package/trace.ts'

let root: string
beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'plumbline-'))))
afterEach(() => rmSync(root, { recursive: true }))

function write(name: string, text = '') {
  mkdirSync(dirname(join(root, name)), { recursive: true })
  writeFileSync(join(root, name), text)
}

const install = (name: string, fields: object) =>
  write(`node_modules/${name}/package.json`, JSON.stringify({ name, version: '1.0.0', ...fields }))

const componentsOf = (names: string[], from: string) => parts.withDependencies(names, from).map(parts.componentIn)

test.each([
  ['Apache-2.0 AND MIT', true],
  ['(MIT OR GPL-3.0-only)', true],
  ['(MIT OR Zlib) AND GPL-2.0-only', false],
  ['LGPL-2.1-only', false],
  ['SEE LICENSE IN LICENSE', false],
  ['', false]
])('the licence "%s" is permissive: %s', (licence, expected) => expect(parts.isPermissive(licence)).toBe(expected))

test('a dependency of a dependency stops the build with a licence that is not permissive, or with none', () => {
  install('a', { license: 'MIT', dependencies: { b: '1', c: '1' }, optionalDependencies: { absent: '1' } })
  install('b', { license: 'GPL-3.0-only', dependencies: { a: '1' } })
  install('c', {})
  expect(() => parts.requirePermissive(componentsOf(['a'], root))).toThrow(/b 1.0.0: GPL-3.0-only\n {2}c 1.0.0: none/)
})

test("Plumbline's own dependencies may ship", () => {
  expect(() => parts.requirePermissive(componentsOf(Object.keys(manifest.dependencies), process.cwd()))).not.toThrow()
})

test('tfjs-node is bundled with its library, and left out where that is only linked to', () => {
  const home = 'node_modules/@tensorflow/tfjs-node'
  const [plan, release] = [{ platform: 'linux', addOns: root } as const, join(root, 'release')]
  install('@tensorflow/tfjs-node', { license: 'Apache-2.0', dependencies: { tar: '1' } })
  install('tar', { license: 'ISC' })
  write(`${home}/scripts/deps-constants.js`, "const LIBTENSORFLOW_VERSION = '2.9.1';")
  write('elsewhere/lib/libtensorflow.so')
  symlinkSync(join(root, 'elsewhere'), join(root, home, 'deps'), 'junction')
  expect(addTensorFlow(plan, release)).toEqual([])
  expect(existsSync(release)).toBe(false)

  rmSync(join(root, home, 'deps'), { recursive: true })
  write(`${home}/deps/lib/libtensorflow.so`)
  expect(addTensorFlow(plan, release).map(({ name }) => name)).toEqual([
    '@tensorflow/tfjs-node',
    'tar',
    'libtensorflow'
  ])
  expect(filesIn(release)).toContain(`resources/${home}/deps/lib/libtensorflow.so`)
})

test("the self-test names an installation's added, altered and missing files", async () => {
  for (const name of ['a b.js', 'lib/é.js', 'lib/kept.js']) write(name, name)
  write('SHA256SUMS', await checksumsOf(root, filesIn(root)))
  expect(await checkFiles(root)).toMatch(/^3 files match/)
  write('lib/new.js')
  appendFileSync(join(root, 'a b.js'), ' ')
  rmSync(join(root, 'lib/é.js'))
  const [result, ...rest] = await runChecks({ Files: () => checkFiles(root), Later: async () => 'ran' })
  expect(result.passed).toBe(false)
  expect(result.detail).toContain('lib/new.js was added, a b.js was altered, lib/é.js is missing')
  expect(rest).toEqual([])
})

test('a trace counts failed attempts and resolver daemons, but not the display', () => {
  const attempts = [
    '7 connect(3, {sa_family=AF_INET6, sin6_port=htons(443)}, 28) = -1 ENETUNREACH (Network is unreachable)',
    '7 sendto(3, ""..., 9, 0, {sa_family=AF_INET, sin_port=htons(53)}, 16 <unfinished ...>',
    '7 connect(3, {sa_family=AF_UNIX, sun_path="/run/systemd/resolve/io.systemd.Resolve"}, 42) = 0',
    '7 connect(3, {sa_family=AF_UNIX, sun_path="/var/run/nscd/socket"}, 110) = 0'
  ]
  const local = [
    '7 connect(3, {sa_family=AF_UNIX, sun_path="/tmp/.X11-unix/X99"}, 110) = 0',
    '7 sendto(3, [{nlmsg_len=20}], 20, 0, {sa_family=AF_NETLINK, nl_pid=0}, 12) = 20'
  ]
  expect(attemptsIn([...local, ...attempts].join('\n'))).toEqual(attempts)
})
