<script setup lang="ts">
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import type { ReadSettings } from '#shared/workspace.ts'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import TimeFields from '../components/TimeFields.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'
import { siteZone } from '../state/workspace.ts'
import type { Candidate } from './candidate.ts'

const emit = defineEmits<{ read: [candidate: Candidate]; back: [] }>()

const settings = shallowRef<ReadSettings>({ timeZone: siteZone.value })
const { run, busy, failure } = useAction()

async function choose(): Promise<void> {
  const [path] = await bridge.choose('source')
  if (!path) return
  const file = { path, ...settings.value }
  const preview = await run('sources.preview', file, `Reading ${lastPart(path)}`)
  if (preview) emit('read', { file, preview })
}
</script>

<template>
  <div>
    <h2>Which file did the vendor send?</h2>
    <p class="muted">
      A signed package (.plpkg), a network file, or a table of events, links or signals from a mature plant. Nothing is
      stored until the last step.
    </p>
  </div>
  <div class="row fields"><TimeFields v-model="settings" /></div>
  <FailureNote :failure="failure" />
  <div class="row">
    <ElButton type="primary" :loading="busy" @click="choose">Choose a file</ElButton>
    <ElButton :disabled="busy" @click="$emit('back')">Back to sources</ElButton>
  </div>
</template>
