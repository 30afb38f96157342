<script setup lang="ts" generic="Value extends string">
import { ElSelectV2 } from 'element-plus'
import { computed } from 'vue'

const props = defineProps<{ label: string; words: Record<Value, string> }>()
const chosen = defineModel<Value>({ required: true })

const options = computed(() => Object.entries<string>(props.words).map(([value, label]) => ({ value, label })))
</script>

<template>
  <ElSelectV2 v-model="chosen" :aria-label="label" :options="options" />
</template>
