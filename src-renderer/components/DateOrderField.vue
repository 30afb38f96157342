<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus'
import type { DateOrder } from '../state/reading.ts'

const order = defineModel<DateOrder>({ required: true })

const LABEL = 'A date such as 03/04/2026 is'
const MEANINGS: Record<NonNullable<DateOrder>, string> = {
  'day-first': 'Day first',
  'month-first': 'Month first'
}
</script>

<template>
  <div class="field">
    <span>{{ LABEL }}</span>
    <ElRadioGroup
      :model-value="order ?? 'unsaid'"
      :aria-label="LABEL"
      @update:model-value="order = $event === 'unsaid' ? undefined : ($event as DateOrder)"
    >
      <ElRadioButton value="unsaid">Not sure</ElRadioButton>
      <ElRadioButton v-for="(meaning, value) in MEANINGS" :key="value" :value="value">{{ meaning }}</ElRadioButton>
    </ElRadioGroup>
  </div>
</template>
