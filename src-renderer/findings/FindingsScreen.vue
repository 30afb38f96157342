<script setup lang="ts">
import { ElButton, ElRadioButton, ElRadioGroup } from 'element-plus'
import { computed, ref, watch } from 'vue'
import type { Request } from '#shared/api.ts'
import { formatCount } from '#shared/format.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import PageTurner from '../components/PageTurner.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import { nextStepOf } from '../overview/steps.ts'
import { goTo } from '../state/navigation.ts'
import { useQuery } from '../state/use-query.ts'
import FindingDetail from './FindingDetail.vue'
import FindingList from './FindingList.vue'

const props = defineProps<{ status: WorkspaceStatus }>()

const PAGE_SIZE = 50
const show = ref<Request<'findings.list'>['show']>('open')
const offset = ref(0)
const chosen = ref<number>()
const page = useQuery('findings.list', () => ({ show: show.value, offset: offset.value, limit: PAGE_SIZE }))
const next = computed(() => nextStepOf(props.status))

watch(show, () => (offset.value = 0))

// When a decided finding leaves the list, the one that takes its place comes up.
watch(page, (now, before) => {
  if (!now || now.items.some(({ id }) => id === chosen.value)) return
  const place = before?.items.findIndex(({ id }) => id === chosen.value) ?? -1
  const successor = now.items.find(({ id }) => id === before?.items[place + 1]?.id)
  chosen.value = (successor ?? now.items.at(0))?.id
  if (!now.items.length) offset.value = 0
})

const nothingToShow = computed(() => {
  const { baseline, findings, uncheckedImports } = props.status
  if (!baseline) return { title: 'No findings yet', advice: 'Findings appear once there is a baseline to break.' }
  if (uncheckedImports) return { title: 'Events are still to be checked', advice: 'Findings appear after the check.' }
  if (!findings) return { title: 'No findings', advice: 'Nothing imported so far breaks the baseline.' }
  if (show.value === 'open') return { title: 'No open findings', advice: 'Every finding has a decision.' }
  return { title: 'Nothing is decided yet', advice: 'Choose Open to see the findings that await a decision.' }
})
</script>

<template>
  <ScreenFrame title="Findings" purpose="What broke the baseline, worst first.">
    <template v-if="status.findings" #actions>
      <ElRadioGroup v-model="show" aria-label="Show">
        <ElRadioButton value="open">Open {{ formatCount(status.openFindings) }}</ElRadioButton>
        <ElRadioButton value="decided">Decided {{ formatCount(status.findings - status.openFindings) }}</ElRadioButton>
        <ElRadioButton value="all">All {{ formatCount(status.findings) }}</ElRadioButton>
      </ElRadioGroup>
    </template>
    <div v-if="page && chosen" class="split">
      <div class="panel queue">
        <FindingList v-model="chosen" class="list" :findings="page.items" />
        <PageTurner v-model="offset" class="pages" :total="page.total" :size="PAGE_SIZE" />
      </div>
      <FindingDetail :id="chosen" :key="chosen" />
    </div>
    <EmptyState v-else-if="page" v-bind="nothingToShow">
      <ElButton v-if="next.screen !== 'Findings'" type="primary" @click="goTo(next.screen)">
        Next: {{ next.title }}
      </ElButton>
    </EmptyState>
  </ScreenFrame>
</template>

<style scoped>
.split {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / 310px minmax(0, 1fr);
  gap: 12px;
  min-height: 0;
}
.queue {
  display: flex;
  flex-direction: column;
  padding: 0;
  overflow: hidden;
}
.list {
  flex: 1;
  overflow: auto;
}
.pages {
  flex-direction: column;
  gap: 0;
  padding: 6px;
  border-top: 1px solid var(--line);
}
</style>
