<script setup lang="ts">
import type { Finding } from '#shared/findings.ts'
import { formatCount } from '#shared/format.ts'
import LinkCells from '../components/LinkCells.vue'
import TimeText from '../components/TimeText.vue'

defineProps<{ evidence: Finding['evidence'] }>()

const extent = (shown: number, all: number): string =>
  shown < all ? `showing ${formatCount(shown)} of ${formatCount(all)}` : formatCount(all)
</script>

<template>
  <section>
    <h3>
      Links that break the baseline <span class="muted">({{ extent(evidence.links.length, evidence.linkCount) }})</span>
    </h3>
    <table aria-label="Links that break the baseline">
      <thead>
        <tr>
          <th>From</th>
          <th>Relation</th>
          <th>To</th>
          <th>Why it stands out</th>
          <th class="number">Events</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(link, index) in evidence.links" :key="index">
          <LinkCells :link="link" />
          <td class="muted name why">{{ link.reason }}</td>
          <td class="number">{{ formatCount(link.count) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
  <section>
    <h3>
      Records <span class="muted">({{ extent(evidence.records.length, evidence.recordCount) }})</span>
    </h3>
    <table aria-label="Records">
      <thead>
        <tr>
          <th>Time, file and record</th>
          <th>From</th>
          <th>Relation</th>
          <th>To</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(record, index) in evidence.records" :key="index">
          <td>
            <TimeText :time="record.time" />
            <p class="muted small name">{{ record.file }}, record {{ formatCount(record.record) }}</p>
          </td>
          <LinkCells :link="record" />
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
.why {
  width: 32%;
}
</style>
