// What the signed-in person may do. This only spares them a refusal: the use cases are what enforces it.
import { ref, shallowRef } from 'vue'
import type { Method } from '#shared/api.ts'
import { whyNot, type Access } from '#shared/people.ts'
import { call } from './bridge.ts'
import { status } from './workspace.ts'

const access = shallowRef<Record<Method, Access>>()
void call('people.access', {}).then((outcome) => outcome.ok && (access.value = outcome.value))

/** Why the signed-in person may not call `method`, or null if they may. */
export const whyNotCall = (method: Method): string | null =>
  whyNot(status.value?.person ?? null, access.value?.[method] ?? 'approver')

/** A new recovery code, until its owner says that it is written down. */
export const recoveryCode = ref('')
