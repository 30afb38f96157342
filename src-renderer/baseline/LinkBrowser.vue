<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus'
import type { Page } from '#shared/api.ts'
import { formatCount } from '#shared/format.ts'
import { ORIGINS, type Link, type NetworkSummary } from '#shared/network.ts'
import { ORIGIN_LABELS } from '../components/names.ts'
import PageTurner from '../components/PageTurner.vue'
import SearchBox from '../components/SearchBox.vue'
import type { LinkFilter } from './link-filter.ts'
import LinkTable from './LinkTable.vue'

defineProps<{ network: NetworkSummary; held: number; links: Page<Link> | undefined }>()
const filter = defineModel<LinkFilter>({ required: true })

function change(part: Partial<LinkFilter>): void {
  filter.value = { ...filter.value, offset: 0, ...part }
}
</script>

<template>
  <div class="row">
    <ElRadioGroup
      :model-value="filter.held ? 'held' : (filter.origin ?? 'all')"
      aria-label="Origin"
      @update:model-value="change({ origin: ORIGINS.find((origin) => origin === $event), held: $event === 'held' })"
    >
      <ElRadioButton value="all">All {{ formatCount(network.links) }}</ElRadioButton>
      <ElRadioButton v-for="(label, origin) in ORIGIN_LABELS" :key="origin" :value="origin">
        {{ label }} {{ formatCount(network.linksByOrigin[origin]) }}
      </ElRadioButton>
      <ElRadioButton v-if="held" value="held">Held {{ formatCount(held) }}</ElRadioButton>
    </ElRadioGroup>
    <SearchBox :model-value="filter.search" label="Search links" @update:model-value="change({ search: $event })" />
  </div>
  <LinkTable v-if="links?.total" :links="links.items" label="Links" />
  <p v-else-if="links" class="muted">No link matches. Try another name or origin.</p>
  <PageTurner
    :model-value="filter.offset"
    :total="links?.total ?? 0"
    :size="filter.limit"
    @update:model-value="change({ offset: $event })"
  />
</template>
