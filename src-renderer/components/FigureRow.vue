<script setup lang="ts">
import { formatCount } from '#shared/format.ts'

defineProps<{ figures: Record<string, number> }>()
</script>

<template>
  <dl class="figures">
    <div v-for="(count, label) in figures" :key="label">
      <dt class="muted small">{{ label }}</dt>
      <dd>{{ formatCount(count) }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.figures {
  display: flex;
  gap: 10px;
}
.figures > div {
  flex: 1;
  padding: 8px 14px;
  border-radius: 8px;
  background: var(--shade);
}
dd {
  font-size: 20px;
  font-weight: 600;
}
</style>
