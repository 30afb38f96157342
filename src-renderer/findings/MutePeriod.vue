<script setup lang="ts">
import type { Period } from '#shared/events.ts'
import { DAYS_WITHOUT_APPROVER } from '#shared/findings.ts'
import { formatDuration } from '#shared/format.ts'
import MomentField from '../components/MomentField.vue'
import TimeSpan from '../components/TimeSpan.vue'
import { needsApprover } from './mute-terms.ts'

defineProps<{ fixedStart?: boolean }>()
const period = defineModel<Period>('period', { required: true })
</script>

<template>
  <div class="row fields">
    <MomentField
      v-if="!fixedStart"
      :model-value="period.from"
      label="From"
      @update:model-value="period = { ...period, from: $event }"
    />
    <MomentField
      :model-value="period.until"
      label="Until"
      @update:model-value="period = { ...period, until: $event }"
    />
  </div>
  <p v-if="needsApprover(period)" class="caution small">
    ▲ More than {{ DAYS_WITHOUT_APPROVER }} days needs an approver. Choose an earlier end, or let one sign in.
  </p>
  <p v-else-if="period.from < period.until" class="muted small">
    {{ formatDuration(period.until - period.from) }}, by the records' time:
    <TimeSpan :from="period.from" :until="period.until" />
  </p>
  <p v-else class="caution small">▲ Give a whole date and time, with the end after the start.</p>
</template>
