// How the threads of a kernel share out numbered tasks, through a board in shared memory.

/** All that a thread needs to join in. */
export interface KernelPlan {
  module: WebAssembly.Module
  memory: WebAssembly.Memory
  /** Values for the kernel's exported variables, of which each thread has its own. */
  variables: Record<string, number>
  board: Int32Array
  /** What a task's function gets after the task's number. */
  parameters: Float64Array
}

/** Places on the board. */
export const UNCLAIMED = 0
export const UNFINISHED = 1
export const FUNCTION = 2
export const FAILED = 3

export type KernelFunction = (...parameters: number[]) => number

export function instantiate({ module, memory, variables }: KernelPlan): Record<string, KernelFunction> {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } })
  for (const [name, value] of Object.entries(variables)) (exports[name] as WebAssembly.Global).value = value
  return exports as Record<string, KernelFunction>
}

/** Claims and does tasks until none is left. The board cannot change while a claimed task is unfinished. */
export function doTasks({ board, parameters }: KernelPlan, functions: KernelFunction[]): void {
  for (let left; (left = Atomics.load(board, UNCLAIMED));) {
    if (Atomics.compareExchange(board, UNCLAIMED, left, left - 1) !== left) continue
    try {
      functions[board[FUNCTION]](left - 1, ...parameters)
    } catch (error) {
      Atomics.store(board, FAILED, 1)
      throw error
    } finally {
      if (Atomics.sub(board, UNFINISHED, 1) === 1) Atomics.notify(board, UNFINISHED)
    }
  }
}
