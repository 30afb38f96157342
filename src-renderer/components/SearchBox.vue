<script setup lang="ts">
import { Search } from '@element-plus/icons-vue'
import { ElInput } from 'element-plus'

defineProps<{ label: string }>()
const text = defineModel<string>({ default: '' })
</script>

<template>
  <ElInput
    v-model="text"
    :aria-label="label"
    placeholder="Search by name"
    :prefix-icon="Search"
    maxlength="200"
    clearable
  />
</template>
