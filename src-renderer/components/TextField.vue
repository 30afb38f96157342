<script setup lang="ts">
import { ElInput } from 'element-plus'

const { maxLength = 200, hint = '' } = defineProps<{ label: string; hint?: string; maxLength?: number }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <label class="field">
    <span>{{ label }}</span>
    <ElInput v-model="text" :maxlength="maxLength" :placeholder="hint" />
  </label>
</template>
