<script setup lang="ts">
import type { LinkEnds } from '#shared/events.ts'
import EntityName from './EntityName.vue'
import { inWords } from './names.ts'

defineProps<{ link: LinkEnds }>()
</script>

<template>
  <td class="from"><EntityName :name="link.source" :type="link.sourceType" /></td>
  <td class="relation name">{{ inWords(link.relation) }}</td>
  <td class="to"><EntityName :name="link.target" :type="link.targetType" /></td>
</template>

<style scoped>
.from {
  width: var(--from-width, 22%);
}
.to {
  width: var(--to-width, 22%);
}
.relation {
  min-width: 110px;
}
</style>
