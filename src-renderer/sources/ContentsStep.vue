<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import { counted } from '#shared/format.ts'
import { signalCountOf } from '#shared/signal-wording.ts'
import FigureRow from '../components/FigureRow.vue'
import { lastPart } from '../components/names.ts'
import SkippedRecords from '../components/SkippedRecords.vue'
import TimeSpan from '../components/TimeSpan.vue'
import CountBars from '../components/CountBars.vue'
import type { Candidate } from './candidate.ts'
import SourceFit from './SourceFit.vue'

const props = defineProps<{ candidate: Candidate }>()
defineEmits<{ back: []; next: [] }>()

const network = computed(() => props.candidate.preview.network)
const signals = computed(() => signalCountOf(network.value))
</script>

<template>
  <div>
    <h2 class="name">{{ lastPart(candidate.file.path) }}</h2>
    <p v-if="network.period" class="muted">
      <template v-if="network.daysSeen">{{ counted(network.daysSeen, 'day') }} with data, </template
      ><TimeSpan v-bind="network.period" />
    </p>
    <SkippedRecords :receipt="candidate.preview.receipt" />
  </div>
  <FigureRow :figures="{ Entities: network.entities, Links: network.links, ...(signals && { Signals: signals }) }" />
  <section aria-label="Fit">
    <h3>How it fits this site</h3>
    <SourceFit v-if="candidate.preview.fit" :summary="candidate.preview.fit" />
    <p v-else>This site has no data yet, so there is nothing to compare the source with.</p>
  </section>
  <div class="kinds">
    <CountBars title="Entities by type" :counts="network.entitiesByType" />
    <CountBars title="Links by relation" :counts="network.linksByRelation" />
  </div>
  <div class="row">
    <ElButton type="primary" @click="$emit('next')">Continue</ElButton>
    <ElButton @click="$emit('back')">Back</ElButton>
  </div>
</template>

<style scoped>
.kinds {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 40px;
}
</style>
