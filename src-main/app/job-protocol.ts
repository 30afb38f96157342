// What passes between a job and its worker thread.
import type { Outcome } from '#shared/api.ts'
import type { Progress } from '#shared/progress.ts'
import type { Door } from '../store/workspace.ts'
import type { TaskName } from './tasks/table.ts'

export interface Order {
  name: TaskName
  input: unknown
  door: Door
  /** Who started the job. It stays theirs, whoever signs in meanwhile. */
  person: string
  /** The workspace's folder. */
  folder: string
  scratch: string
  /** Shared memory, in which a cancel and a commit settle which of them came first. */
  gate: Int32Array
}

export type Message = { progress: Progress } | { outcome: Outcome<unknown> }

const UNSETTLED = 0
export const COMMITTED = 1
export const CANCELLED = 2

export const newGate = (): Int32Array => new Int32Array(new SharedArrayBuffer(4))

/** True unless the other side got there first. */
export function settle(gate: Int32Array, state: typeof COMMITTED | typeof CANCELLED): boolean {
  Atomics.compareExchange(gate, 0, UNSETTLED, state)
  return Atomics.load(gate, 0) === state
}
