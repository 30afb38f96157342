<script setup lang="ts">
import { computed } from 'vue'
import type { Feed } from '#shared/feeds.ts'
import { formatCount } from '#shared/format.ts'
import { contentsInWords, remarksOn } from '#shared/receipt-wording.ts'
import type { Import } from '#shared/workspace.ts'
import SkippedRecords from '../components/SkippedRecords.vue'
import TimeSpan from '../components/TimeSpan.vue'
import TimeText from '../components/TimeText.vue'

const props = defineProps<{ imports: Import[]; feeds: Feed[]; zone: string }>()
const feedNames = computed(() => new Map(props.feeds.map(({ id, name }) => [id, name])))
</script>

<template>
  <section class="panel" aria-label="Receipts">
    <h2>Receipts</h2>
    <table>
      <thead>
        <tr>
          <th>File</th>
          <th>Covers</th>
          <th class="number">Records</th>
          <th class="number">Used</th>
          <th>Holds</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, file, feed, importedAt, receipt } in imports" :key="id">
          <td>
            <strong class="name">{{ file }}</strong>
            <p class="muted small">Imported <TimeText :time="importedAt" /> into {{ feedNames.get(feed) }}</p>
            <SkippedRecords :receipt="receipt" />
          </td>
          <td>
            <TimeSpan
              v-if="receipt.first && receipt.last"
              :from="Date.parse(receipt.first)"
              :until="Date.parse(receipt.last)"
            />
            <p v-if="receipt.assumedZone" class="muted small">
              Times without a zone were read as {{ receipt.assumedZone }}
            </p>
            <p v-for="[label, text] in remarksOn(receipt, zone)" :key="label" class="small">
              <strong>{{ label }}:</strong> {{ text }}
            </p>
          </td>
          <td class="number">{{ formatCount(receipt.records) }}</td>
          <td class="number">{{ formatCount(receipt.used) }}</td>
          <td>{{ contentsInWords(receipt) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>
