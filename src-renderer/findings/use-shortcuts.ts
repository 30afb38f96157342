import { useEventListener } from '@vueuse/core'
import { useInView } from '../state/use-in-view.ts'

/** Keys such as `d` or `ctrl+z`. They hold while the screen is in view and nobody is typing. */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  const inView = useInView()
  useEventListener('keydown', (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches('textarea, input:not([type=radio], [type=checkbox])')
    const keys = `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.key.toLowerCase()}`
    if (!inView.value || isTyping || event.altKey || event.repeat || !Object.hasOwn(actions, keys)) return
    event.preventDefault()
    actions[keys]()
  })
}
