<script setup lang="ts">
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import type { Problem } from '#shared/errors.ts'
import type { ReadSettings } from '#shared/workspace.ts'
import MappingDialog from './MappingDialog.vue'

const props = defineProps<{
  path: string
  settings: Partial<ReadSettings>
  asks: NonNullable<Problem['asks']>
  /** Among several files, a dialog would hide what became of the others. */
  isAlone: boolean
}>()
const emit = defineEmits<{ confirm: [settings: Partial<ReadSettings>] }>()

const LABELS = {
  columns: 'Choose columns',
  dateOrder: 'Preview the dates',
  encoding: 'Choose an encoding',
  sheet: 'Choose a sheet'
}
const isOpen = ref(props.isAlone && (props.asks === 'columns' || props.asks === 'sheet'))

function confirm(settings: Partial<ReadSettings>): void {
  isOpen.value = false
  emit('confirm', settings)
}
</script>

<template>
  <ElButton size="small" type="primary" @click="isOpen = true">{{ LABELS[asks] }}</ElButton>
  <MappingDialog v-if="isOpen" :path="path" :settings="settings" @close="isOpen = false" @confirm="confirm" />
</template>
