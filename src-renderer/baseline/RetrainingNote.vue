<script setup lang="ts">
import { driftInWords } from '#shared/training.ts'
import { useQuery } from '../state/use-query.ts'

const drift = useQuery('baselines.drift', () => ({}))
</script>

<template>
  <p v-if="drift === undefined" class="muted">Checking whether retraining is due…</p>
  <p v-else :class="drift?.due ? 'caution' : 'muted'">{{ driftInWords(drift) }}</p>
</template>
