import { ref, watch, type Ref } from 'vue'
import { status } from './workspace.ts'

/** The name for a form to sign with: whoever signed last, until it is typed over. */
export function usePerson(): Ref<string> {
  const person = ref('')
  watch(
    () => status.value?.person ?? '',
    (name) => (person.value = name),
    { immediate: true }
  )
  return person
}
