<script setup lang="ts">
import { defineAsyncComponent } from 'vue'
import TimeSpan from '../components/TimeSpan.vue'
import { useQuery } from '../state/use-query.ts'
import DecisionForm from './DecisionForm.vue'
import EvidenceTables from './EvidenceTables.vue'
import SeverityMark from './SeverityMark.vue'

const NeighbourhoodGraph = defineAsyncComponent(() => import('./NeighbourhoodGraph.vue'))

const props = defineProps<{ id: number }>()

const finding = useQuery('findings.get', () => ({ id: props.id }))
const neighbourhood = useQuery('findings.neighbourhood', () => ({ id: props.id }))
</script>

<template>
  <article class="panel" :aria-label="`Finding ${id}`">
    <template v-if="finding">
      <div class="stack evidence" tabindex="0">
        <header>
          <p class="row muted small">
            <SeverityMark :severity="finding.severity" />
            <span class="grow">Finding {{ finding.id }} · baseline {{ finding.baseline }}</span>
            <TimeSpan :from="finding.first" :until="finding.last" />
          </p>
          <h2 class="name">{{ finding.summary }}</h2>
        </header>
        <NeighbourhoodGraph v-if="neighbourhood" :neighbourhood="neighbourhood" />
        <EvidenceTables :key="finding.id" :evidence="finding.evidence" :baseline="finding.baseline" />
      </div>
      <DecisionForm class="decision" :finding="finding" />
    </template>
  </article>
</template>

<style scoped>
article {
  display: flex;
  flex-direction: column;
  padding: 0;
  overflow: hidden;
}
.evidence {
  flex: 1;
  padding: 12px 16px;
  overflow: auto;
  outline-offset: -2px;
  scrollbar-gutter: stable;
}
h2 {
  margin-top: 4px;
  font-size: 14.5px;
}
.decision {
  padding: 10px 16px;
  border-top: 1px solid var(--line);
  background: var(--shade);
}
</style>
