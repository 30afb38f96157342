import { computed, ref, shallowRef } from 'vue'
import type { Failure } from '#shared/errors.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import { call } from './bridge.ts'

/** Undefined until the first answer; null while no workspace is open. */
export const status = shallowRef<WorkspaceStatus | null>()

export const siteZone = computed(() => status.value?.site.timeZone ?? 'UTC')

/** Rises after anything that may have changed the workspace, so that every query asks again. */
export const revision = ref(0)

/** A failure that has no place on the screen in view. The shell shows it. */
export const strayFailure = shallowRef<Failure>()

export async function refresh(): Promise<void> {
  const outcome = await call('workspace.status', {})
  if (outcome.ok) status.value = outcome.value
  else {
    status.value ??= null
    strayFailure.value = outcome.failure
  }
  revision.value++
}
