<script setup lang="ts">
import { ElButton, ElSelectV2 } from 'element-plus'
import { computed, ref, shallowRef, watch } from 'vue'
import { hasEvents } from '#shared/signal-wording.ts'
import { backendInWords, rehearsalInWords } from '#shared/training.ts'
import type { Baseline } from '#shared/workspace.ts'
import FailureNote from '../components/FailureNote.vue'
import TimeText from '../components/TimeText.vue'
import SignalList from '../signals/SignalList.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'
import { useQuery } from '../state/use-query.ts'
import BaselineFacts from './BaselineFacts.vue'
import BaselineProgress from './BaselineProgress.vue'
import { firstLinks } from './link-filter.ts'
import LinkBrowser from './LinkBrowser.vue'
import RetrainingNote from './RetrainingNote.vue'

/** Newest first, and never empty. */
const props = defineProps<{ baselines: Baseline[] }>()

const number = ref(props.baselines[0].number)
const shown = computed(() => props.baselines.find((baseline) => baseline.number === number.value) ?? props.baselines[0])
const versions = computed(() => props.baselines.map(({ number }) => ({ value: number, label: `Baseline ${number}` })))
const filter = shallowRef(firstLinks())
const exportedTo = ref('')
watch(number, () => {
  filter.value = firstLinks()
  exportedTo.value = ''
})
const links = useQuery('baselines.links', () => ({ number: number.value, ...filter.value }))
const { run, busy, failure } = useAction()

async function exportShown(): Promise<void> {
  const [path] = await bridge.choose('network-export')
  if (!path) return
  await run('baselines.export', { number: number.value, path }, 'Exporting the baseline')
  exportedTo.value = failure.value ? '' : path
}
</script>

<template>
  <section class="panel stack">
    <div class="row">
      <div class="grow">
        <div class="row">
          <h2>Baseline {{ shown.number }}</h2>
          <span v-if="shown.restores" class="tag">Restores baseline {{ shown.restores }}</span>
          <span class="tag">{{ shown === baselines[0] ? 'In force' : 'Replaced' }}</span>
        </div>
        <p class="name">Approved by {{ shown.approvedBy }}, <TimeText :time="shown.approvedAt" /></p>
        <BaselineFacts :of="shown" />
      </div>
      <ElSelectV2
        v-if="versions.length > 1"
        v-model="number"
        class="version"
        aria-label="Version"
        :options="versions"
      />
      <ElButton :loading="busy" @click="exportShown">Export</ElButton>
    </div>
    <FailureNote :failure="failure" />
    <p v-if="exportedTo" class="name" role="status">Exported to {{ exportedTo }}</p>
    <div v-if="hasEvents(shown.network)">
      <h3>Its model, which judges links never seen here</h3>
      <p class="muted">{{ backendInWords(shown.training) }} {{ rehearsalInWords(shown.training.auc) }}</p>
      <p v-if="shown.training.notice" class="name">{{ shown.training.notice }}</p>
      <RetrainingNote v-if="shown === baselines[0]" />
    </div>
    <BaselineProgress v-if="shown === baselines[0] && hasEvents(shown.network)" :baseline="shown" />
    <SignalList :baseline="shown.number" />
    <h3>All its links</h3>
    <LinkBrowser v-model="filter" :network="shown.network" :held="shown.transfer.heldLinks" :links="links" />
  </section>
</template>

<style scoped>
.version {
  width: 140px;
}
</style>
