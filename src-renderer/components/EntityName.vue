<script setup lang="ts">
import { inWords } from './names.ts'

defineProps<{ name: string; type: string }>()
</script>

<template>
  <span class="name">{{ name }}</span> <span class="muted type">{{ inWords(type) }}</span>
</template>

<style scoped>
.type {
  font-size: 11px;
}
</style>
