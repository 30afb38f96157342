<script setup lang="ts">
import { ElPagination } from 'element-plus'
import { formatCount } from '#shared/format.ts'

defineProps<{ total: number; size: number }>()
const offset = defineModel<number>({ required: true })
</script>

<template>
  <div v-if="total > size" class="row">
    <span class="grow muted small">
      {{ formatCount(offset + 1) }} to {{ formatCount(Math.min(offset + size, total)) }} of {{ formatCount(total) }}
    </span>
    <ElPagination
      size="small"
      layout="prev, pager, next"
      :pager-count="5"
      :total="total"
      :page-size="size"
      :current-page="offset / size + 1"
      @update:current-page="offset = ($event - 1) * size"
    />
  </div>
</template>
