<script setup lang="ts">
import { Search } from '@element-plus/icons-vue'
import { ElInput, ElRadioButton, ElRadioGroup } from 'element-plus'
import type { Page } from '#shared/api.ts'
import { counted, formatCount, formatShare } from '#shared/format.ts'
import type { Link, NetworkSummary, Origin } from '#shared/network.ts'
import LinkCells from '../components/LinkCells.vue'
import { ORIGIN_LABELS } from '../components/names.ts'
import PageTurner from '../components/PageTurner.vue'
import type { LinkFilter } from './link-filter.ts'

defineProps<{ network: NetworkSummary; links: Page<Link> | undefined }>()
const filter = defineModel<LinkFilter>({ required: true })

function change(part: Partial<LinkFilter>): void {
  filter.value = { ...filter.value, offset: 0, ...part }
}
</script>

<template>
  <div class="row">
    <ElRadioGroup
      :model-value="filter.origin ?? 'all'"
      aria-label="Origin"
      @update:model-value="change({ origin: $event === 'all' ? undefined : ($event as Origin) })"
    >
      <ElRadioButton value="all">All {{ formatCount(network.links) }}</ElRadioButton>
      <ElRadioButton v-for="(label, origin) in ORIGIN_LABELS" :key="origin" :value="origin">
        {{ label }} {{ formatCount(network.linksByOrigin[origin]) }}
      </ElRadioButton>
    </ElRadioGroup>
    <ElInput
      :model-value="filter.search"
      aria-label="Search links"
      placeholder="Search by name"
      :prefix-icon="Search"
      maxlength="200"
      clearable
      @update:model-value="change({ search: $event })"
    />
  </div>
  <table v-if="links?.total" aria-label="Links">
    <thead>
      <tr>
        <th>From</th>
        <th>Relation</th>
        <th>To</th>
        <th>Origin</th>
        <th>Why it is here</th>
        <th class="number">Confidence</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(link, index) in links.items" :key="index">
        <LinkCells :link="link" />
        <td>
          <span :class="link.origin === 'observed' ? 'muted' : 'tag'">{{ ORIGIN_LABELS[link.origin] }}</span>
          <p v-if="link.held" class="small">Held back: its first use is a finding</p>
        </td>
        <td class="muted name why">
          {{ link.reason || `Seen ${counted(link.count, 'time')} on ${counted(link.daysSeen, 'day')}` }}
          <template v-if="link.from && !link.reason.includes(link.from)">Source: {{ link.from }}</template>
        </td>
        <td class="number">{{ formatShare(link.confidence) }}</td>
      </tr>
    </tbody>
  </table>
  <p v-else-if="links" class="muted">No link matches. Try another name or origin.</p>
  <PageTurner
    :model-value="filter.offset"
    :total="links?.total ?? 0"
    :size="filter.limit"
    @update:model-value="change({ offset: $event })"
  />
</template>

<style scoped>
.why {
  width: 40%;
}
</style>
