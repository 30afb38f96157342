<script setup lang="ts">
import { ElInput } from 'element-plus'

defineProps<{ label: string }>()
const secret = defineModel<string>({ required: true })
</script>

<template>
  <label class="field">
    <span>{{ label }}</span>
    <ElInput v-model="secret" type="password" />
  </label>
</template>
