<script setup lang="ts">
import { computed } from 'vue'
import { formatCount } from '#shared/format.ts'
import { inWords } from './names.ts'

const { counts, format = formatCount } = defineProps<{
  title: string
  counts: Record<string, number>
  format?: (count: number) => string
}>()

const SHOWN = 8
const ranked = computed(() => Object.entries(counts).sort(([, a], [, b]) => b - a))
</script>

<template>
  <div>
    <h3>{{ title }}</h3>
    <div v-for="[term, count] in ranked.slice(0, SHOWN)" :key="term" class="bar">
      <span class="name">{{ inWords(term) }}</span>
      <span class="fill" :style="{ width: `${(100 * count) / ranked[0][1]}%` }" />
      <span class="number">{{ format(count) }}</span>
    </div>
    <p v-if="ranked.length > SHOWN" class="muted small">and {{ formatCount(ranked.length - SHOWN) }} more</p>
  </div>
</template>

<style scoped>
.bar {
  display: grid;
  grid-template-columns: var(--bar-columns, 140px 1fr 60px);
  align-items: center;
  gap: 10px;
  margin-top: 3px;
}
.fill {
  min-width: 2px;
  height: 8px;
  border-radius: 2px;
  background: var(--edge);
}
</style>
