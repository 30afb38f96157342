<script setup lang="ts">
import type { LinkEnds } from '#shared/events.ts'
import EntityName from './EntityName.vue'
import { inWords } from './names.ts'

defineProps<{ link: LinkEnds }>()
</script>

<template>
  <td class="end"><EntityName :name="link.source" :type="link.sourceType" /></td>
  <td>{{ inWords(link.relation) }}</td>
  <td class="end"><EntityName :name="link.target" :type="link.targetType" /></td>
</template>

<style scoped>
.end {
  width: 27%;
}
</style>
