<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import type { Method } from '#shared/api.ts'
import { whyNotCall } from '../state/roles.ts'

defineOptions({ inheritAttrs: false })
/** A button that leads to `method`. `quiet` gives the reason only as a tooltip, for rows and for a second button. */
const props = defineProps<{ method: Method; disabled?: boolean; quiet?: boolean }>()
const reason = computed(() => whyNotCall(props.method) ?? undefined)
</script>

<template>
  <ElButton :title="reason" v-bind="$attrs" :disabled="disabled || reason !== undefined"><slot /></ElButton>
  <span v-if="reason && !quiet" class="muted small name">{{ reason }}</span>
</template>
