<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus'
import { ref, watch } from 'vue'
import { formatCount } from '#shared/format.ts'
import { FATES, type Baseline, type Fate } from '#shared/workspace.ts'
import PageTurner from '../components/PageTurner.vue'
import { useQuery } from '../state/use-query.ts'
import LinkTable from './LinkTable.vue'
import MaturityChart from './MaturityChart.vue'

/** The baseline in force. */
defineProps<{ baseline: Baseline }>()

const PAGE = 10
const WORDS: Record<Fate, [label: string, meaning: string]> = {
  confirmed: ['Confirmed', 'This site has shown them since.'],
  waiting: ['Waiting', 'They are not due yet, or they are held.'],
  overdue: ['Overdue', 'They should have been seen by now. The next baseline retires them.']
}

const show = ref<Fate>('overdue')
const offset = ref(0)
watch(show, () => (offset.value = 0))
const review = useQuery('baselines.review', () => ({ show: show.value, offset: offset.value, limit: PAGE }))
</script>

<template>
  <div class="halves">
    <MaturityChart v-if="baseline.transfer.maturity" :maturity="baseline.transfer.maturity" />
    <div v-if="review && baseline.transfer.addedLinks" class="fates">
      <h3>What has become of the transferred links</h3>
      <ElRadioGroup v-model="show" aria-label="Transferred links">
        <ElRadioButton v-for="fate in FATES" :key="fate" :value="fate"
          >{{ WORDS[fate][0] }} {{ formatCount(review.counts[fate]) }}</ElRadioButton
        >
      </ElRadioGroup>
      <p class="muted">{{ review.total ? WORDS[show][1] : `None is ${show}.` }}</p>
    </div>
  </div>
  <template v-if="review?.total">
    <LinkTable :links="review.items" :label="`${WORDS[show][0]} links`" />
    <PageTurner v-model="offset" :total="review.total" :size="PAGE" />
  </template>
</template>

<style scoped>
.fates {
  display: grid;
  gap: 8px;
}
</style>
