<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import { counted } from '#shared/format.ts'
import FigureRow from '../components/FigureRow.vue'
import { lastPart } from '../components/names.ts'
import SkippedRecords from '../components/SkippedRecords.vue'
import TimeSpan from '../components/TimeSpan.vue'
import { status } from '../state/workspace.ts'
import type { Candidate } from './candidate.ts'
import CountBars from './CountBars.vue'

const props = defineProps<{ candidate: Candidate }>()
defineEmits<{ back: []; next: [] }>()

const network = computed(() => props.candidate.preview.network)
const shared = computed(() => props.candidate.preview.shared)
</script>

<template>
  <div>
    <h2 class="name">{{ lastPart(candidate.file.path) }}</h2>
    <p v-if="network.period" class="muted">
      {{ counted(network.daysSeen, 'day') }} with data, <TimeSpan v-bind="network.period" />
    </p>
    <SkippedRecords :receipt="candidate.preview.receipt" />
  </div>
  <FigureRow
    :figures="{
      Entities: network.entities,
      Links: network.links,
      'Entities shared with this site': shared.entities,
      'Links shared with this site': shared.links
    }"
  />
  <p v-if="!status?.imports">This site has no events yet, so there is nothing to compare the source with.</p>
  <p v-else-if="!shared.entities">
    <strong>It shares nothing with this site,</strong> so it is unlikely to help. Check that it is the right file.
  </p>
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
