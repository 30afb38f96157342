<script setup lang="ts">
import type { Proposal } from '#shared/workspace.ts'
import TimeSpan from '../components/TimeSpan.vue'

defineProps<{ of: Pick<Proposal, 'period' | 'sources'> }>()
</script>

<template>
  <p class="muted name">
    Learned from <TimeSpan v-bind="of.period" />,
    {{ of.sources.length ? `completed from ${of.sources.join(', ')}` : 'with no source' }}.
  </p>
</template>
