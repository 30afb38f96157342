import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { electronRuntime } from '../../build/electron-runtime.ts'

const works = (folder: string) => fs.mkdirSync(folder)
const fails = (reason: string) => () => Promise.reject(new Error(reason))

function sources(official: (folder: string) => unknown, standIn: (folder: string) => unknown) {
  const runtimes = fs.mkdtempSync(join(tmpdir(), 'plumbline-'))
  vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => {
    vi.useRealTimers()
    fs.rmSync(runtimes, { recursive: true })
  })
  return { runtimes, official: vi.fn(official), standIn: vi.fn(standIn) }
}

test('the official build is fetched once', async () => {
  const given = sources(works, works)
  expect(await electronRuntime(given)).toBe(await electronRuntime(given))
  expect(given.official).toHaveBeenCalledOnce()
  expect(given.standIn).not.toHaveBeenCalled()
})

test('an unreachable download is left alone for a day, then tried again', async () => {
  const given = sources(fails('no route'), works)
  expect(await electronRuntime(given)).toContain('conda-forge')
  given.official.mockImplementation(works)
  expect(await electronRuntime(given)).toContain('conda-forge')
  vi.setSystemTime(Date.now() + 25 * 60 * 60 * 1000)
  expect(await electronRuntime(given)).not.toContain('conda-forge')
  expect(given.standIn).toHaveBeenCalledOnce()
})

test('with no runtime at all, both reasons are given and the next run tries again', async () => {
  const given = sources(fails('no route'), fails('no micromamba'))
  await expect(electronRuntime(given)).rejects.toThrow(/no route.*no micromamba.*ELECTRON_MIRROR/s)
  given.official.mockImplementation(works)
  expect(await electronRuntime(given)).not.toContain('conda-forge')
})
