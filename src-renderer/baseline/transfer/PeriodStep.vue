<script setup lang="ts">
import { ElButton, ElSelectV2 } from 'element-plus'
import { computed, shallowRef } from 'vue'
import type { Period } from '#shared/events.ts'
import { formatTime } from '#shared/format.ts'
import { amountInWords } from '#shared/signal-wording.ts'
import type { ActiveHour } from '#shared/workspace.ts'
import { siteZone } from '../../state/workspace.ts'
import ActivityChart from './ActivityChart.vue'
import { dayEnds, HOUR, periodOf, rangeOf, type HourRange } from './hours.ts'

const props = defineProps<{ hours: ActiveHour[]; initial: Period | null; busy: boolean }>()
defineEmits<{ next: [period: Period] }>()

// The choice is kept as times, because a later import shifts the places in the list of hours.
const period = shallowRef(props.initial)
const range = computed<HourRange>({
  get: () => rangeOf(props.hours, period.value),
  set: (chosen) => (period.value = periodOf(props.hours, chosen))
})

const quickChoices = computed(() => {
  const ends = dayEnds(props.hours, siteZone.value)
  return [
    ...[1, 3, 7, 14]
      .filter((days) => days < ends.length)
      .map((days) => ({ label: `First ${days > 1 ? `${days} days` : 'day'} with data`, last: ends[days - 1] })),
    { label: 'Everything', last: props.hours.length - 1 }
  ]
})

const timesAt = (shift: number): { value: number; label: string }[] =>
  props.hours.map(({ start }, place) => ({ value: place, label: formatTime(start + shift, siteZone.value) }))
const starts = computed(() => timesAt(0))
const ends = computed(() => timesAt(HOUR))

function amountIn(hours: ActiveHour[]): string {
  const total = (kind: 'events' | 'rows'): number => hours.reduce((sum, hour) => sum + hour[kind], 0)
  return amountInWords(total('events'), total('rows'))
}
const learned = computed(() => amountIn(props.hours.slice(range.value.first, range.value.last + 1)))
const outside = computed(() => props.hours.filter((_, place) => place < range.value.first || place > range.value.last))
</script>

<template>
  <div>
    <h2>When was the plant running normally?</h2>
    <p class="muted">
      Everything in this period is learned as normal, so leave out any time that you have doubts about.
    </p>
  </div>
  <div class="row">
    <ElButton
      v-for="{ label, last } in quickChoices"
      :key="label"
      size="small"
      :type="range.first === 0 && range.last === last ? 'primary' : 'default'"
      :aria-pressed="range.first === 0 && range.last === last"
      @click="range = { first: 0, last }"
    >
      {{ label }}
    </ElButton>
  </div>
  <ActivityChart v-model="range" :hours="hours" />
  <div class="row fields">
    <div class="field">
      <span>From</span>
      <ElSelectV2
        :model-value="range.first"
        aria-label="From"
        :options="starts"
        filterable
        @update:model-value="range = { first: $event, last: Math.max($event, range.last) }"
      />
    </div>
    <div class="field">
      <span>Until</span>
      <ElSelectV2
        :model-value="range.last"
        aria-label="Until"
        :options="ends"
        filterable
        @update:model-value="range = { first: Math.min($event, range.first), last: $event }"
      />
    </div>
  </div>
  <p role="status">
    <strong>{{ learned }}</strong> will be learned.
    <template v-if="outside.length">
      The {{ amountIn(outside) }} outside the period will be checked against the baseline.
    </template>
  </p>
  <div class="row">
    <ElButton type="primary" :loading="busy" @click="$emit('next', periodOf(hours, range))">Continue</ElButton>
  </div>
</template>

<style scoped>
.field {
  width: 330px;
}
</style>
