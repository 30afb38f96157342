<script setup lang="ts">
import { computed } from 'vue'
import { formatCount } from '#shared/format.ts'
import type { Maturity } from '#shared/transfer.ts'
import { maturityInWords } from '#shared/transfer-wording.ts'

const props = defineProps<{ maturity: Maturity }>()

const PLOT = { left: 4, right: 516, top: 16, bottom: 92 }

const now = computed(() => props.maturity.curve.at(-1) ?? { minutes: 0, links: 0 })
const x = (minutes: number): number =>
  PLOT.left + ((PLOT.right - PLOT.left) * minutes) / Math.max(1, props.maturity.matureMinutes, now.value.minutes)
const y = (links: number): number =>
  PLOT.bottom - ((PLOT.bottom - PLOT.top) * links) / Math.max(1, props.maturity.matureLinks)
const seen = computed(() =>
  [{ minutes: 0, links: 0 }, ...props.maturity.curve].map(({ minutes, links }) => `${x(minutes)},${y(links)}`).join(' ')
)
const added = computed(() => Math.round(props.maturity.transferred * props.maturity.matureLinks))
/** The labels stand on the side of "now" that has room. */
const beside = computed(() =>
  x(now.value.minutes) < PLOT.right / 2
    ? { x: x(now.value.minutes) + 8 }
    : { x: x(now.value.minutes) - 8, 'text-anchor': 'end' }
)
</script>

<template>
  <figure>
    <h3>How much has been seen</h3>
    <figcaption class="muted small">{{ maturityInWords(maturity) }}</figcaption>
    <svg viewBox="0 0 520 108" role="img" aria-label="Links seen as the learning period goes on">
      <path class="axis" :d="`M${PLOT.left},${PLOT.bottom}H${PLOT.right}`" />
      <path class="axis estimate" :d="`M${PLOT.left},${PLOT.top}H${PLOT.right}`" />
      <polygon :points="`${seen} ${x(now.minutes)},${PLOT.bottom}`" />
      <polyline :points="seen" />
      <path class="added" :d="`M${x(now.minutes)},${y(now.links)}V${y(now.links + added)}`" />
      <text :x="PLOT.right" :y="PLOT.top - 5" text-anchor="end">
        About {{ formatCount(maturity.matureLinks) }} links once mature (estimate)
      </text>
      <text v-bind="beside" :y="Math.min(PLOT.bottom - 6, y(now.links) + 16)" class="strong">
        {{ formatCount(now.links) }} seen{{ added ? `, about ${formatCount(added)} more by transfer` : '' }}
      </text>
      <text :x="PLOT.left" :y="PLOT.bottom + 13">Start</text>
      <text :x="PLOT.right / 2" :y="PLOT.bottom + 13" text-anchor="middle">Time with events</text>
      <text :x="PLOT.right" :y="PLOT.bottom + 13" text-anchor="end">Mature</text>
    </svg>
  </figure>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  max-width: 620px;
  margin-top: 4px;
}
text {
  fill: var(--muted);
  font-size: 11px;
}
.strong {
  fill: var(--text);
}
polygon {
  fill: var(--chosen);
}
polyline {
  fill: none;
  stroke: var(--strong);
  stroke-width: 2;
}
.axis {
  stroke: var(--edge);
}
.estimate {
  stroke-dasharray: 4 4;
}
.added {
  stroke: var(--edge);
  stroke-width: 7;
}
</style>
