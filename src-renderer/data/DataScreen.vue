<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue'
import { ElButton } from 'element-plus'
import { computed, ref, shallowRef } from 'vue'
import type { TimeSettings, WorkspaceStatus } from '#shared/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import FailureNote from '../components/FailureNote.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import TimeFields from '../components/TimeFields.vue'
import { nextStepOf } from '../overview/steps.ts'
import { bridge } from '../state/bridge.ts'
import { checkNewEvents } from '../state/check.ts'
import { goTo } from '../state/navigation.ts'
import { useAction } from '../state/use-action.ts'
import { useQuery } from '../state/use-query.ts'
import ImportQueue from './ImportQueue.vue'
import ReceiptTable from './ReceiptTable.vue'
import { useImportQueue } from './use-import-queue.ts'

const props = defineProps<{ status: WorkspaceStatus }>()

const imports = useQuery('imports.list', () => ({}))
const next = computed(() => nextStepOf(props.status))
const settings = shallowRef<TimeSettings>({ timeZone: props.status.site.timeZone })
const dragging = ref(false)
const { queue, add } = useImportQueue()
const { run, busy, failure } = useAction()

async function importFiles(paths: string[]): Promise<void> {
  if (paths.length) await add(paths, settings.value)
}

const choose = async (): Promise<void> => importFiles(await bridge.choose('events'))

async function drop({ dataTransfer }: DragEvent): Promise<void> {
  dragging.value = false
  await importFiles(await bridge.dropped([...(dataTransfer?.files ?? [])]))
}

async function importNextDay(): Promise<void> {
  if (await run('sample.importNextDay', {}, 'Importing the next day')) await checkNewEvents()
}
</script>

<template>
  <ScreenFrame
    title="Data"
    purpose="This site's logs. Every record is used, or counted as skipped with its reason."
    @dragover="dragging = true"
    @dragleave="dragging = false"
    @drop="drop"
  >
    <template #actions>
      <ElButton v-if="next.screen !== 'Data'" @click="goTo(next.screen)">Next: {{ next.title }}</ElButton>
    </template>
    <section v-if="status.simulatedDayWaiting && status.baseline" class="panel row">
      <div class="grow">
        <h2>A day has passed at the simulated plant</h2>
        <p class="muted">Its log holds several attacks among the normal work. See which the baseline catches.</p>
      </div>
      <ElButton type="primary" :loading="busy" @click="importNextDay">Import the next day</ElButton>
    </section>
    <FailureNote :failure="failure" />
    <section class="panel import">
      <div class="drop" :class="{ dragging }">
        <Upload class="muted" aria-hidden="true" />
        <div class="row">
          <strong>Drop log files here, or</strong>
          <ElButton type="primary" @click="choose">Choose files</ElButton>
        </div>
        <p class="muted small">
          CSV or TSV, gzipped or not, with the columns time, source, source_type, relation, target, target_type
        </p>
      </div>
      <div class="stack">
        <TimeFields v-model="settings" />
      </div>
    </section>
    <ImportQueue v-model="queue" @retry="importFiles([$event])" />
    <ReceiptTable v-if="imports?.length" :imports="imports" />
    <EmptyState
      v-else-if="imports"
      title="Nothing is imported yet"
      advice="Choose a few days of logs from normal running. Plumbline keeps its own copy of each file."
    />
  </ScreenFrame>
</template>

<style scoped>
.import {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 20px;
}
.drop {
  display: grid;
  place-content: center;
  justify-items: center;
  gap: 8px;
  padding: 10px;
  border: 1px dashed var(--edge);
  border-radius: 8px;
  background: var(--shade);
  text-align: center;
}
.drop > svg {
  width: 26px;
}
.dragging {
  border-style: solid;
  background: var(--chosen);
}
</style>
