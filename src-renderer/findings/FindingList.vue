<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import type { Replies } from '#shared/api.ts'
import TimeText from '../components/TimeText.vue'
import SeverityMark from './SeverityMark.vue'
import { VERDICT_WORDS } from './verdicts.ts'

defineProps<{ findings: Replies['findings.list']['items'] }>()
const chosen = defineModel<number>({ required: true })

// Saving a decision takes away the button that had the focus.
const list = useTemplateRef('list')
watch(
  chosen,
  () => {
    if (document.activeElement === document.body) moveTo(list.value?.querySelector('[aria-selected="true"]'))
  },
  { flush: 'post' }
)

function moveTo(item?: Element | null): void {
  if (item instanceof HTMLElement) item.focus()
}
</script>

<template>
  <ul ref="list" role="listbox" aria-label="Findings, worst first">
    <li
      v-for="finding in findings"
      :key="finding.id"
      role="option"
      :aria-selected="finding.id === chosen"
      :tabindex="finding.id === chosen ? 0 : -1"
      @focus="chosen = finding.id"
      @click="chosen = finding.id"
      @keydown.down.prevent="moveTo(($event.target as Element).nextElementSibling)"
      @keydown.up.prevent="moveTo(($event.target as Element).previousElementSibling)"
    >
      <div class="row">
        <SeverityMark :severity="finding.severity" />
        <TimeText class="grow muted when" :time="finding.first" />
      </div>
      <p class="name">{{ finding.summary }}</p>
      <span v-if="finding.decision" class="tag">{{ VERDICT_WORDS[finding.decision.verdict].decided }}</span>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 9px 12px;
  border-bottom: 1px solid var(--line);
  border-left: 3px solid transparent;
  outline-offset: -2px;
  cursor: pointer;
}
li:hover {
  background: var(--shade);
}
li[aria-selected='true'] {
  border-left-color: var(--strong);
  background: var(--chosen);
}
p {
  display: -webkit-box;
  margin: 2px 0;
  overflow: hidden;
  font-size: 12.5px;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.when {
  font-size: 11px;
  text-align: right;
}
</style>
