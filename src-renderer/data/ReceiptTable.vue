<script setup lang="ts">
import { formatCount } from '#shared/format.ts'
import type { Import } from '#shared/workspace.ts'
import SkippedRecords from '../components/SkippedRecords.vue'
import TimeSpan from '../components/TimeSpan.vue'
import TimeText from '../components/TimeText.vue'

defineProps<{ imports: Import[] }>()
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
          <th class="number">Entities</th>
          <th class="number">Links</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, file, importedAt, receipt } in imports" :key="id">
          <td>
            <strong class="name">{{ file }}</strong>
            <p class="muted small">Imported <TimeText :time="importedAt" /></p>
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
          </td>
          <td class="number">{{ formatCount(receipt.records) }}</td>
          <td class="number">{{ formatCount(receipt.used) }}</td>
          <td class="number">{{ formatCount(receipt.entities) }}</td>
          <td class="number">{{ formatCount(receipt.links) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>
