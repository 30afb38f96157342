<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { KIND_WORDS } from '#shared/finding-wording.ts'
import type { FindingOrder, Severity } from '#shared/findings.ts'
import SearchBox from '../components/SearchBox.vue'
import SelectBox from '../components/SelectBox.vue'
import type { FindingFilter } from './use-finding-list.ts'
import { useShortcuts } from './use-shortcuts.ts'

const filter = defineModel<FindingFilter>({ required: true })
defineEmits<{ done: [] }>()

const SEVERITY_WORDS: Record<Severity, string> = { critical: 'Critical', high: 'High', medium: 'Medium', low: 'Low' }
const ORDER_WORDS: Record<FindingOrder, string> = {
  worst: 'Worst first',
  newest: 'Newest first',
  oldest: 'Oldest first'
}

const bar = useTemplateRef('bar')
useShortcuts({ '/': () => bar.value?.querySelector('input')?.focus() })
</script>

<template>
  <div ref="bar" class="row">
    <SearchBox
      :model-value="filter.search"
      class="search"
      label="Search findings"
      @update:model-value="filter = { ...filter, search: $event }"
      @keydown.enter="$emit('done')"
    />
    <SelectBox
      :model-value="filter.severity ?? 'any'"
      label="Severity"
      :words="{ any: 'Any severity', ...SEVERITY_WORDS }"
      @update:model-value="filter = { ...filter, severity: $event === 'any' ? undefined : $event }"
    />
    <SelectBox
      :model-value="filter.kind ?? 'any'"
      label="Kind"
      :words="{ any: 'Any kind', ...KIND_WORDS }"
      @update:model-value="filter = { ...filter, kind: $event === 'any' ? undefined : $event }"
    />
    <SelectBox
      :model-value="filter.order ?? 'worst'"
      label="Order"
      :words="ORDER_WORDS"
      @update:model-value="filter = { ...filter, order: $event }"
    />
    <span class="grow" />
    <slot />
  </div>
</template>

<style scoped>
.search {
  flex: none;
  width: 320px;
  margin-right: 2px;
}
.el-select {
  width: 145px;
}
</style>
