<script setup lang="ts">
import { TZDate } from '@date-fns/tz'
import { ElInput } from 'element-plus'
import { ref, watch } from 'vue'
import { formatTime } from '#shared/format.ts'
import { siteZone } from '../state/workspace.ts'

defineProps<{ label: string }>()
/** NaN while it is incomplete. */
const time = defineModel<number>({ required: true })

const typed = ref(Number.isNaN(time.value) ? '' : formatTime(time.value, siteZone.value).slice(0, 16).replace(' ', 'T'))
watch(typed, (text) => {
  const [year, month, day, hour, minute] = text.split(/\D/).map(Number)
  time.value = text ? new TZDate(year, month - 1, day, hour, minute, siteZone.value).getTime() : NaN
})
</script>

<template>
  <label class="field">
    <span>{{ label }} ({{ siteZone }})</span>
    <ElInput v-model="typed" type="datetime-local" max="9999-12-31T23:59" />
  </label>
</template>
