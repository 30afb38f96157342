// A helper thread of a kernel. It works until its parent ends it, or ends.
import { workerData } from 'node:worker_threads'
import { doTasks, instantiate, UNCLAIMED, type KernelPlan } from './kernel-tasks.ts'

const plan = workerData as KernelPlan
const functions = Object.values(instantiate(plan))
for (;;) {
  Atomics.wait(plan.board, UNCLAIMED, 0)
  doTasks(plan, functions)
}
