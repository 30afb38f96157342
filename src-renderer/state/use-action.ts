import { ref, shallowRef, type Ref } from 'vue'
import type { Method, Replies, Request } from '#shared/api.ts'
import type { Failure } from '#shared/errors.ts'
import { call } from './bridge.ts'
import { runJob } from './jobs.ts'
import { useInView } from './use-in-view.ts'
import { refresh, strayFailure } from './workspace.ts'

interface Action {
  busy: Ref<boolean>
  failure: Ref<Failure | undefined>
  /** Gives undefined if it failed. With a title it runs as a job, with progress and cancel. */
  run: <M extends Method>(method: M, request: Request<M>, title?: string) => Promise<Replies[M] | undefined>
}

/** Something that a person asks for, one at a time. */
export function useAction(): Action {
  const busy = ref(false)
  const failure = shallowRef<Failure>()
  const inView = useInView()

  const run: Action['run'] = async (method, request, title) => {
    if (busy.value) return undefined
    busy.value = true
    failure.value = undefined
    const outcome = await (title ? runJob(title, method, request) : call(method, request))
    if (!outcome.ok) (inView.value ? failure : strayFailure).value = outcome.failure
    await refresh()
    busy.value = false
    return outcome.ok ? outcome.value : undefined
  }

  return { busy, failure, run }
}
