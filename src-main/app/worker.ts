// A worker thread's entry: it runs one task and ends.
import { parentPort, workerData } from 'node:worker_threads'
import type { Outcome } from '#shared/api.ts'
import { toFailure } from '#shared/errors.ts'
import { Workspace } from '../store/workspace.ts'
import { COMMITTED, settle, type Message, type Order } from './job-protocol.ts'
import { throttled } from './progress.ts'
import { explained } from './system-errors.ts'
import { tasks } from './tasks/table.ts'
import type { Task } from './tasks/task.ts'

const send = (message: Message): void => parentPort!.postMessage(message)

async function carryOut({ name, input, door, person, folder, scratch, gate }: Order): Promise<Outcome<unknown>> {
  let workspace: Workspace | undefined
  const task: Task = {
    door,
    scratch,
    get workspace() {
      return (workspace ??= Workspace.open(folder, door).actingAs(person))
    },
    onProgress: throttled((progress) => send({ progress })),
    commit() {
      if (!settle(gate, COMMITTED)) throw new DOMException('Cancelled.', 'AbortError')
    }
  }
  try {
    const run = await tasks[name]()
    return { ok: true, value: await run(input as never, task) }
  } catch (error) {
    return { ok: false, failure: toFailure(explained(error, folder)) }
  } finally {
    workspace?.close()
  }
}

void carryOut(workerData as Order).then((outcome) => send({ outcome }))
