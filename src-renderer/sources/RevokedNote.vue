<script setup lang="ts">
import { computed } from 'vue'
import { revokedInWords, type DrawnSource } from '#shared/packages.ts'

const props = defineProps<{ drewOn: DrawnSource[] }>()
const words = computed(() => revokedInWords(props.drewOn))
</script>

<template>
  <p v-if="words" class="caution name">▲ <slot /> {{ words }}</p>
</template>
