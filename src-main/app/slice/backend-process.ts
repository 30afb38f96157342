// The entry of the process in which a native back end does one piece of work.
import { readSync } from 'node:fs'
import { isMainThread, Worker } from 'node:worker_threads'
import { toFailure } from '#shared/errors.ts'
import type { Message } from '../job-protocol.ts'
import { throttled } from '../progress.ts'
import type { WorkOrder } from './works.ts'

const send = (message: Message): void => void process.send!(message)

async function carryOut(order: WorkOrder): Promise<void> {
  try {
    const { doWork } = await import('./works.ts')
    const onProgress = throttled((progress) => send({ progress }))
    send({ outcome: { ok: true, value: await doWork(order, onProgress) } })
  } catch (error) {
    send({ outcome: { ok: false, failure: toFailure(error) } })
  }
}

/** Our input closes when the job's thread or process ends, however it ends. A thread of its own hears that mid-work. */
function dieWithTheJob(): void {
  try {
    readSync(0, Buffer.alloc(1))
  } finally {
    process.kill(process.pid, 'SIGKILL')
  }
}

if (isMainThread) {
  new Worker(new URL(import.meta.url))
  process.on('message', (order: WorkOrder) => void carryOut(order))
  // An ordinary exit would wait for that thread for ever.
  process.on('exit', () => process.kill(process.pid, 'SIGKILL'))
} else dieWithTheJob()
