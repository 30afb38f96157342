import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { compileKernels } from '../../build/kernels.ts'
import { Kernel } from '../../src-main/compute/kernel.ts'

// In `meet`, no task ends until all have begun, which takes a thread each.
const SOURCE = `
  export let counts: usize = 0
  export function add(task: i32, amount: i32): void { atomic.add<i32>(counts + 4 * task, amount + task) }
  export function meet(task: i32, tasks: i32, fail: bool): void {
    atomic.add<i32>(counts, 1)
    while (atomic.load<i32>(counts) < tasks) {}
    if (fail && task === 0) unreachable()
  }`
const folder = mkdtempSync(join(tmpdir(), 'plumbline-kernels-'))
const write = (name, text) => writeFileSync(join(folder, 'kernels', name), text)
const kernelOf = (threads) => new Kernel(compiled, { arrays: { counts: [Int32Array, 50] }, threads })
let compiled

beforeAll(async () => {
  mkdirSync(join(folder, 'kernels'))
  write('count.ts', SOURCE)
  await compileKernels(folder)
  compiled = (await import(pathToFileURL(join(folder, 'compiled/count.ts')).href)).default
})
afterAll(() => rmSync(folder, { recursive: true }))

it('does each task once', async () => {
  const kernel = kernelOf(3)
  kernel.share('meet', 3, 3, 0)
  kernel.arrays.counts.fill(0)
  for (let round = 0; round < 1000; round++) kernel.share('add', 50, 7)
  await kernel.close()
  expect([...kernel.arrays.counts]).toEqual(Array.from({ length: 50 }, (_, task) => 1000 * (7 + task)))
})

it('fails when a task fails on any thread', async () => {
  const kernel = kernelOf(2)
  expect(() => kernel.share('meet', 2, 2, 1)).toThrow(/unreachable|failed on another thread/)
  await kernel.close()
})

it.each([
  ['ends', 'work(2)'],
  [
    'is a thread, and is cancelled in mid-task',
    `const parent = new Worker('(' + work + ')(3)', { eval: true, workerData })
    setTimeout(() => parent.terminate(), 1000)`
  ]
])('leaves no thread behind when its parent %s', (_, script) => {
  const loader = new URL('../../src-main/compute/kernel.ts', import.meta.url).href
  const program = `
    const { Worker } = require('node:worker_threads')
    const workerData = ${JSON.stringify({ loader, compiled })}
    async function work(awaited) {
      const { loader, compiled } = require('node:worker_threads').workerData ?? workerData
      const { Kernel } = await import(loader)
      new Kernel(compiled, { arrays: { counts: [Int32Array, 1] }, threads: 2 }).share('meet', 2, awaited, 0)
    }
    process.on('exit', () => console.log('ended'))
    ${script}`
  expect(execFileSync(process.execPath, ['-e', program], { encoding: 'utf8', timeout: 60_000 })).toBe('ended\n')
})

it('compiles only when a source has changed, and says where one is wrong', async () => {
  expect(await compileKernels(folder)).toEqual([])
  rmSync(join(folder, 'kernels/count.ts'))
  write('wrong.ts', 'export function one(): i32 { return missing }')
  await expect(compileKernels(folder)).rejects.toThrow(/wrong\.ts does not compile.*missing/s)
  expect(existsSync(join(folder, 'compiled/count.ts'))).toBe(false)
  for (const value of [1, 2]) {
    write('wrong.ts', `export function one(): i32 { return ${value} }`)
    expect(await compileKernels(folder)).toEqual(['wrong.ts'])
  }
})
