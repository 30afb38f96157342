<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Period } from '#shared/events.ts'
import { formatCount, formatTime } from '#shared/format.ts'
import CountBars from '../../components/CountBars.vue'
import LinkCells from '../../components/LinkCells.vue'
import PageTurner from '../../components/PageTurner.vue'
import TimeSpan from '../../components/TimeSpan.vue'
import { useQuery } from '../../state/use-query.ts'
import { siteZone } from '../../state/workspace.ts'

const props = defineProps<{ entity: string; period: Period }>()

const PAGE = 10
const offset = ref(0)
const found = useQuery('history.search', () => ({ ...props, offset: offset.value, limit: PAGE }))
const byHour = computed(() =>
  Object.fromEntries(
    found.value?.activity.map(({ start, events }) => [formatTime(start, siteZone.value), events]) ?? []
  )
)
</script>

<template>
  <template v-if="found?.total">
    <table aria-label="Links in the period">
      <thead>
        <tr>
          <th v-for="heading in ['From', 'Relation', 'To', 'Seen']" :key="heading">{{ heading }}</th>
          <th class="number">Events</th>
          <th class="number">Hours</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(link, index) in found.items" :key="index">
          <LinkCells :link="link" />
          <td><TimeSpan :from="link.first" :until="link.last" /></td>
          <td class="number">{{ formatCount(link.count) }}</td>
          <td class="number">{{ formatCount(link.hours) }}</td>
        </tr>
      </tbody>
    </table>
    <PageTurner v-model="offset" :total="found.total" :size="PAGE" />
    <CountBars class="hours" title="Events in its busiest hours" :counts="byHour" />
  </template>
  <p v-else-if="found" class="muted" role="status">No entity of that name has a link in this period.</p>
</template>

<style scoped>
.hours {
  --bar-columns: 280px 1fr 60px;
}
</style>
