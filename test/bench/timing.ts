// Times a call, or a whole command by GNU time.
import { spawnSync } from 'node:child_process'

export async function secondsOf(work) {
  const started = performance.now()
  await work()
  return Number(((performance.now() - started) / 1000).toFixed(3))
}

export function timed(program, ...args) {
  const run = spawnSync('/usr/bin/time', ['-f', '%e %U %S %M', program, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe']
  })
  if (run.status !== 0) throw new Error(`${program} failed: ${run.error?.message ?? run.stderr}`)
  const [seconds, user, system, kilobytes] = run.stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { seconds, cpu: Number((user + system).toFixed(2)), megabytes: Math.round(kilobytes / 1024) }
}

export const plumbline = (...args) => timed(process.execPath, 'build/plumbline.js', ...args)
