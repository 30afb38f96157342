<script setup lang="ts">
import { formatTime } from '#shared/format.ts'
import { siteZone } from '../state/workspace.ts'

defineProps<{ time: number }>()
</script>

<template>
  <time>{{ formatTime(time, siteZone) }}</time>
</template>
