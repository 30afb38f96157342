<script setup lang="ts">
import { ElButton } from 'element-plus'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import { isPending, type QueuedFile } from './use-import-queue.ts'

defineEmits<{ retry: [path: string] }>()
const queue = defineModel<QueuedFile[]>({ required: true })
</script>

<template>
  <section v-if="queue.length" class="panel" aria-label="Queue">
    <div class="row">
      <h2 class="grow">Queue</h2>
      <ElButton
        v-if="queue.some((file) => file.state === 'Waiting')"
        size="small"
        @click="queue = queue.filter((file) => file.state !== 'Waiting')"
      >
        Remove waiting files
      </ElButton>
      <ElButton v-else-if="!queue.some(isPending)" size="small" @click="queue = []">Clear</ElButton>
    </div>
    <ul>
      <li v-for="(file, index) in queue" :key="index">
        <div class="row">
          <strong class="state">{{ file.state }}</strong>
          <span class="name">{{ lastPart(file.path) }}</span>
          <span class="grow muted">{{ file.note }}</span>
          <ElButton v-if="file.failure || file.state === 'Cancelled'" size="small" @click="$emit('retry', file.path)">
            Try again
          </ElButton>
        </div>
        <FailureNote :failure="file.failure" />
      </li>
    </ul>
  </section>
</template>

<style scoped>
li {
  display: grid;
  gap: 6px;
  margin-top: 8px;
}
.state {
  flex: none;
  width: 96px;
}
</style>
