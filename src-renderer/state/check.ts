import { ref } from 'vue'
import { uncheckedSignals } from '#shared/signals.ts'
import { runJob } from './jobs.ts'
import { refresh, status, strayFailure } from './workspace.ts'

export const checking = ref(false)

/** What the latest check had to leave out or do otherwise, a sentence each. */
export const leftUnchecked = ref<string[]>([])

/** Checks whatever the baseline has not been held against yet, including imports that arrive meanwhile. */
export async function checkNewEvents(): Promise<void> {
  if (checking.value) return
  checking.value = true
  let importsCovered = 0
  while (status.value?.baseline && status.value.uncheckedImports > 0 && status.value.imports > importsCovered) {
    importsCovered = status.value.imports
    const outcome = await runJob('Checking new records against the baseline', 'findings.check', {})
    await refresh()
    if (outcome.ok) {
      const { notice, signals } = outcome.value
      leftUnchecked.value = [...(notice ? [notice] : []), ...(signals ? uncheckedSignals(signals) : [])]
      continue
    }
    if (outcome.failure.kind !== 'cancelled') strayFailure.value = outcome.failure
    break
  }
  checking.value = false
}
