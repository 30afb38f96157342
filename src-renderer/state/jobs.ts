// Long calls. They belong to no screen, so they go on and stay visible wherever the person goes.
import { shallowReactive } from 'vue'
import type { Method, Outcome, Replies, Request } from '#shared/api.ts'
import type { Progress } from '#shared/progress.ts'
import { call } from './bridge.ts'

export interface Job {
  title: string
  progress: Progress
  cancel: () => void
}

export const jobs = shallowReactive(new Set<Job>())

export async function runJob<M extends Method>(
  title: string,
  method: M,
  request: Request<M>
): Promise<Outcome<Replies[M]>> {
  const controller = new AbortController()
  const job = shallowReactive<Job>({
    title,
    progress: { stage: 'Starting', fraction: 0 },
    cancel: () => controller.abort()
  })
  jobs.add(job)
  const outcome = await call(method, request, {
    onProgress: (progress) => (job.progress = progress),
    signal: controller.signal
  })
  jobs.delete(job)
  return outcome
}
