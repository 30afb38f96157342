<script setup lang="ts">
import { ElButton } from 'element-plus'
import { formatShare } from '#shared/format.ts'
import { jobs } from '../state/jobs.ts'
</script>

<template>
  <section v-if="jobs.size" class="jobs" aria-label="Work in progress">
    <div v-for="(job, index) in jobs" :key="index" class="row">
      <p class="grow name" role="status">
        <strong>{{ job.title }}</strong> <span class="muted">· {{ job.progress.stage }}</span>
      </p>
      <progress :value="job.progress.fraction" :aria-label="job.title" />
      <span class="number">{{ formatShare(job.progress.fraction) }}</span>
      <ElButton @click="job.cancel">Cancel</ElButton>
    </div>
  </section>
</template>

<style scoped>
.jobs {
  display: grid;
  gap: 6px;
  padding: 10px 22px;
  border-top: 1px solid var(--edge);
  background: var(--panel);
}
progress {
  width: 340px;
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  appearance: none;
}
progress::-webkit-progress-bar {
  background: var(--chosen);
}
progress::-webkit-progress-value {
  background: var(--strong);
}
.number {
  width: 38px;
}
</style>
