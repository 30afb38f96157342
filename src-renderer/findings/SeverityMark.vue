<script setup lang="ts">
import type { Severity } from '#shared/findings.ts'

defineProps<{ severity: Severity }>()

/** A shape and a word go with each colour. */
const SHAPES: Record<Severity, string> = {
  critical: 'M3.5 0h5L12 3.5v5L8.5 12h-5L0 8.5v-5z',
  high: 'M6 0l6 11.5H0z',
  medium: 'M6 0l6 6-6 6-6-6z',
  low: 'M1 2h10L6 11z'
}
</script>

<template>
  <span class="severity" :style="{ color: `var(--${severity})` }">
    <svg viewBox="0 0 12 12" aria-hidden="true"><path :d="SHAPES[severity]" /></svg>{{ severity }}
  </span>
</template>

<style scoped>
.severity {
  font-size: 12px;
  font-weight: 650;
  text-transform: capitalize;
  white-space: nowrap;
}
svg {
  width: 11px;
  margin: 0 5px -1px 0;
  fill: currentColor;
}
</style>
