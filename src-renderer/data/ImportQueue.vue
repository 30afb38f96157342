<script setup lang="ts">
import { ElButton } from 'element-plus'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import MappingButton from './MappingButton.vue'
import { isPending, type QueuedFile } from './use-import-queue.ts'

defineEmits<{ retry: [path: string]; mapped: [path: string, settings: QueuedFile['settings']] }>()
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
          <MappingButton
            v-if="file.failure?.kind === 'input' && file.failure.problem.asks"
            :path="file.path"
            :settings="file.settings"
            :asks="file.failure.problem.asks"
            :is-alone="queue.length === 1"
            @confirm="$emit('mapped', file.path, { ...file.settings, ...$event })"
          />
          <ElButton
            v-if="file.failure || file.refused?.length || file.state === 'Cancelled'"
            size="small"
            @click="$emit('retry', file.path)"
          >
            Try again
          </ElButton>
        </div>
        <FailureNote :failure="file.failure" />
        <FailureNote v-for="(problem, i) in file.refused" :key="i" :failure="{ kind: 'input', problem }" />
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
