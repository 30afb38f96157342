<script setup lang="ts">
import TimeText from './TimeText.vue'

defineProps<{ from: number; until: number }>()
</script>

<template>
  <span>
    <TimeText :time="from" /><template v-if="until !== from"> to <TimeText :time="until" /></template>
  </span>
</template>
