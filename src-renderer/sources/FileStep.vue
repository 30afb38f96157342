<script setup lang="ts">
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import DateOrderField from '../components/DateOrderField.vue'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import { bridge } from '../state/bridge.ts'
import type { DateOrder } from '../state/reading.ts'
import { useAction } from '../state/use-action.ts'
import type { Candidate } from './candidate.ts'

const emit = defineEmits<{ read: [candidate: Candidate]; back: [] }>()

const dateOrder = ref<DateOrder>()
const { run, busy, failure } = useAction()

async function choose(): Promise<void> {
  const [path] = await bridge.choose('source')
  if (!path) return
  const file = { path, dateOrder: dateOrder.value }
  const preview = await run('sources.preview', file, `Reading ${lastPart(path)}`)
  if (preview) emit('read', { file, preview })
}
</script>

<template>
  <div>
    <h2>Which file did the vendor send?</h2>
    <p class="muted">
      A network file (.plnet), or a table of events or links from a mature plant. Nothing is stored until the last step.
    </p>
  </div>
  <DateOrderField v-model="dateOrder" />
  <FailureNote :failure="failure" />
  <div class="row">
    <ElButton type="primary" :loading="busy" @click="choose">Choose a file</ElButton>
    <ElButton :disabled="busy" @click="$emit('back')">Back to sources</ElButton>
  </div>
</template>
