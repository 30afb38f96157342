import type { OnProgress } from '#shared/progress.ts'
import type { Door, Workspace } from '../../store/workspace.ts'

/** What a task has at hand in its worker thread. */
export interface Task {
  door: Door
  /** Its own connection, opened on first use. */
  readonly workspace: Workspace
  /** A free path for unfinished work. It is removed when the job ends, however it ends. */
  scratch: string
  onProgress: OnProgress
  /** Call before the first lasting change. From then on a cancel is too late, so "cancelled" always means "nothing stored". */
  commit(): void
}

/** Makes a task's one change to the workspace. */
export function store<Result>(task: Task, change: () => Result): Promise<Result> {
  task.commit()
  task.onProgress({ stage: 'Storing', fraction: 1 })
  return task.workspace.write(change)
}
