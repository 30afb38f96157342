<script setup lang="ts">
import { CircleCheckFilled, Remove } from '@element-plus/icons-vue'
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import { hasEvents } from '#shared/signal-wording.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import BaselineProgress from '../baseline/BaselineProgress.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import TimeText from '../components/TimeText.vue'
import SeverityMark from '../findings/SeverityMark.vue'
import RevokedNote from '../sources/RevokedNote.vue'
import { goTo } from '../state/navigation.ts'
import { useQuery } from '../state/use-query.ts'
import { nextStepOf, stepsOf } from './steps.ts'

const props = defineProps<{ status: WorkspaceStatus }>()

const next = computed(() => nextStepOf(props.status))
const baselines = useQuery('baselines.list', () => ({}))
const worst = useQuery('findings.list', () => ({ show: 'open' as const, offset: 0, limit: 5 }))
</script>

<template>
  <ScreenFrame title="Overview" purpose="Where this site stands, and what to do next.">
    <RevokedNote v-if="baselines?.length" :drew-on="baselines[0].drewOn"
      >The baseline in force needs replacing.</RevokedNote
    >
    <section class="panel row next">
      <div class="grow">
        <p class="muted small">Next step</p>
        <h2>{{ next.title }}</h2>
        <p class="muted">{{ next.advice }}</p>
      </div>
      <ElButton type="primary" size="large" @click="goTo(next.screen)">Go to {{ next.screen }}</ElButton>
    </section>
    <div class="steps">
      <button v-for="step in stepsOf(status)" :key="step.title" class="panel" @click="goTo(step.screen)">
        <component :is="step.done ? CircleCheckFilled : Remove" class="icon muted" aria-hidden="true" />
        <strong>{{ step.title }}</strong>
        <span class="muted">{{ step.state }}</span>
      </button>
    </div>
    <section v-if="worst?.total" class="panel">
      <h2>Worst open findings</h2>
      <table>
        <tbody>
          <tr v-for="finding in worst.items" :key="finding.id">
            <td><SeverityMark :severity="finding.severity" /></td>
            <td class="name">{{ finding.summary }}</td>
            <td class="muted number"><TimeText :time="finding.first" /></td>
          </tr>
        </tbody>
      </table>
    </section>
    <section v-if="baselines?.length && hasEvents(baselines[0].network)" class="panel stack">
      <BaselineProgress :baseline="baselines[0]" />
    </section>
    <p class="muted small name">This workspace is kept in {{ status.path }}</p>
  </ScreenFrame>
</template>

<style scoped>
.next {
  padding: 22px 24px;
}
.next h2 {
  font-size: 20px;
}
.steps {
  display: grid;
  grid-template-columns: repeat(5, 1fr);
  gap: 12px;
}
.steps button {
  display: grid;
  align-content: start;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}
.steps button:hover {
  border-color: var(--edge);
}
.steps .icon {
  margin-bottom: 10px;
}
</style>
