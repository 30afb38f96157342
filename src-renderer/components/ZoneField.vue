<script setup lang="ts">
import { ElSelectV2 } from 'element-plus'

defineProps<{ label: string }>()
const zone = defineModel<string>({ required: true })

const options = [...new Set([zone.value, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((name) => ({
  value: name,
  label: name
}))
</script>

<template>
  <div class="field">
    <span>{{ label }}</span>
    <ElSelectV2 v-model="zone" :aria-label="label" :options="options" filterable default-first-option />
  </div>
</template>
