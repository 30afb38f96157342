<script setup lang="ts">
import { ElInputNumber, ElRadioButton, ElRadioGroup } from 'element-plus'
import { LOG_YEARS, type ReadSettings } from '#shared/workspace.ts'
import ZoneField from './ZoneField.vue'

type DateOrder = NonNullable<ReadSettings['dateOrder']>

/** A feed runs on for years, so its clock has none. */
defineProps<{ withoutYear?: boolean }>()
const settings = defineModel<ReadSettings>({ required: true })

const ORDER_LABEL = 'A date such as 03/04/2026 is'
const YEAR_LABEL = 'A log without years begins in'
const ORDERS: Record<DateOrder, string> = { dmy: 'Day first', mdy: 'Month first' }
</script>

<template>
  <ZoneField
    :model-value="settings.timeZone"
    label="Times without a zone are in"
    @update:model-value="settings = { ...settings, timeZone: $event }"
  />
  <div class="field">
    <span>{{ ORDER_LABEL }}</span>
    <ElRadioGroup
      :model-value="settings.dateOrder ?? 'unsaid'"
      :aria-label="ORDER_LABEL"
      @update:model-value="
        settings = { ...settings, dateOrder: $event === 'unsaid' ? undefined : ($event as DateOrder) }
      "
    >
      <ElRadioButton value="unsaid">Not sure</ElRadioButton>
      <ElRadioButton v-for="(label, value) in ORDERS" :key="value" :value="value">{{ label }}</ElRadioButton>
    </ElRadioGroup>
  </div>
  <div v-if="!withoutYear" class="field">
    <span>{{ YEAR_LABEL }}</span>
    <ElInputNumber
      :model-value="settings.year"
      :aria-label="YEAR_LABEL"
      :min="LOG_YEARS.first"
      :max="LOG_YEARS.last"
      :precision="0"
      :controls="false"
      placeholder="Not sure"
      @update:model-value="settings = { ...settings, year: $event ?? undefined }"
    />
  </div>
</template>
