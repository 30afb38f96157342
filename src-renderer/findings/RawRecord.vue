<script setup lang="ts">
import { useQuery } from '../state/use-query.ts'

const props = defineProps<{ finding: number; index: number }>()

const text = useQuery('findings.rawRecord', () => ({ id: props.finding, index: props.index }))
</script>

<template>
  <p v-if="text === undefined" class="muted small" role="status">Reading the kept file…</p>
  <p v-else-if="text === null" class="muted small">
    This format has no line of text for a record. Look it up by its number in the file.
  </p>
  <pre v-else class="name">{{ text }}</pre>
</template>

<style scoped>
pre {
  margin: 4px 0 0;
  padding: 6px 8px;
  border-radius: 6px;
  background: var(--shade);
  font-size: 11.5px;
  white-space: pre-wrap;
}
</style>
