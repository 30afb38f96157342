import { ref } from 'vue'

export type Screen = 'Overview' | 'Data' | 'Sources' | 'Baseline' | 'Findings' | 'Reports' | 'Audit log' | 'Settings'

export const screen = ref<Screen>('Overview')

export function goTo(next: Screen): void {
  screen.value = next
}
