import { onActivated, onDeactivated, onUnmounted, ref, type Ref } from 'vue'

/** Screens are kept alive when left, so that a half-done wizard is still there on return. */
export function useInView(): Ref<boolean> {
  const inView = ref(true)
  onActivated(() => (inView.value = true))
  onDeactivated(() => (inView.value = false))
  onUnmounted(() => (inView.value = false))
  return inView
}
