<script setup lang="ts">
import { WarningFilled } from '@element-plus/icons-vue'
import type { Failure } from '#shared/errors.ts'

defineProps<{ failure: Failure | undefined }>()
</script>

<template>
  <p v-if="failure?.kind === 'cancelled'" class="muted" role="status">Cancelled. Nothing was changed.</p>
  <div v-else-if="failure" class="failure" role="alert">
    <WarningFilled class="icon" aria-hidden="true" />
    <div v-if="failure.kind === 'input'" class="grow name">
      <p v-if="failure.problem.file">
        <strong>{{ [failure.problem.file, failure.problem.place].filter(Boolean).join(', ') }}</strong>
      </p>
      <p>{{ failure.problem.cause }}</p>
      <p>{{ failure.problem.remedy }}</p>
    </div>
    <div v-else class="grow name">
      <p><strong>Plumbline ran into a fault of its own.</strong></p>
      <p>Try again. If it comes back, give this text to whoever looks after Plumbline: {{ failure.message }}</p>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.failure {
  display: flex;
  gap: 10px;
  padding: 10px 12px;
  border-left: 3px solid var(--critical);
  border-radius: 6px;
  background: var(--alarm-shade);
}
.icon {
  margin-top: 2px;
  color: var(--critical);
}
</style>
