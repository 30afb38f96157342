<script setup lang="ts">
import { ElSelectV2 } from 'element-plus'
import { computed } from 'vue'
import type { Baseline } from '#shared/workspace.ts'

const props = defineProps<{ label: string; baselines: Baseline[] }>()
const chosen = defineModel<number>({ required: true })

const options = computed(() => props.baselines.map(({ number }) => ({ value: number, label: `Baseline ${number}` })))
</script>

<template>
  <div class="field">
    <span>{{ label }}</span>
    <ElSelectV2 v-model="chosen" :aria-label="label" :options="options" />
  </div>
</template>
