<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus'
import { computed, nextTick, ref, shallowRef, useTemplateRef } from 'vue'
import { VERDICTS, type StoredFinding, type Verdict } from '#shared/findings.ts'
import { counted, formatCount } from '#shared/format.ts'
import { mutedInWords } from '#shared/signal-wording.ts'
import FailureNote from '../components/FailureNote.vue'
import { inWords } from '../components/names.ts'
import SignOff from '../components/SignOff.vue'
import { useAction } from '../state/use-action.ts'
import { isComplete, LONGEST_UNAPPROVED, wholeMinute } from './mute-terms.ts'
import MutePeriod from './MutePeriod.vue'
import { useShortcuts } from './use-shortcuts.ts'
import { VERDICT_WORDS, type Decided } from './verdicts.ts'

/** `decided` is no event, since the form may be gone by the time that the list has been refreshed. */
const props = defineProps<{ subject: StoredFinding | number[]; decided: (decided: Decided) => void }>()

const NAMED_LINKS = 20

const finding = Array.isArray(props.subject) ? undefined : props.subject
const offered = VERDICTS.filter((value) => (finding ? value !== 'accept' || finding.kind !== 'gap' : value !== 'mute'))
const verdict = ref<Verdict>()
const reason = ref('')
const from = finding?.last ?? 0
const period = shallowRef({ from, until: wholeMinute(from + LONGEST_UNAPPROVED) })
const ready = computed(() => verdict.value !== 'mute' || isComplete(period.value))
const effect = computed(() => {
  if (!verdict.value) return 'Choose your decision.'
  if (finding?.fault && verdict.value === 'accept') return 'Learned by a baseline whose period holds it.'
  return VERDICT_WORDS[verdict.value].effect
})
const { run, busy, failure } = useAction()

const form = useTemplateRef('form')
async function begin(value: Verdict): Promise<void> {
  verdict.value = value
  await nextTick()
  form.value?.querySelector<HTMLElement>('.reason input')?.focus()
}
useShortcuts(Object.fromEntries(offered.map((value) => [VERDICT_WORDS[value].key, () => begin(value)])))

function cancel(): void {
  verdict.value = undefined
  document.querySelector<HTMLElement>('[role=listbox][aria-label=Findings]')?.focus()
}

async function submit(): Promise<void> {
  if (!verdict.value) return
  const { subject, decided } = props
  if (Array.isArray(subject)) {
    if (verdict.value === 'mute') return
    const request = { reason: reason.value, ids: [...subject], verdict: verdict.value }
    const others = await run('findings.decideMany', request)
    if (others) decided({ ...request, others: others.length })
  } else {
    const terms = verdict.value === 'mute' && {
      until: period.value.until
    }
    const request = { reason: reason.value, ...terms, id: subject.id, verdict: verdict.value }
    const made = await run('findings.decide', request)
    if (made) decided({ ...request, ids: [made.id], others: made.others.length })
  }
}
</script>

<template>
  <form ref="form" class="stack" aria-label="Decision" @submit.prevent="submit" @keydown.esc="cancel">
    <FailureNote :failure="failure" />
    <div class="row">
      <ElRadioGroup v-model="verdict" aria-label="Your decision">
        <ElRadioButton v-for="value in offered" :key="value" :value="value">
          {{ VERDICT_WORDS[value].choice }}
        </ElRadioButton>
      </ElRadioGroup>
      <span class="muted small">{{ effect }}</span>
    </div>
    <template v-if="verdict === 'mute' && finding">
      <strong v-if="finding.fault" class="small name">{{ mutedInWords(finding.fault, finding.entities) }}</strong>
      <div v-else class="small covered" tabindex="0" role="group" aria-label="What the mute covers">
        <strong v-if="!finding.evidence.linkCount">It covers only gaps like this one.</strong>
        <strong v-else>It covers only {{ counted(finding.evidence.linkCount, 'link') }}:</strong>
        <p v-for="(link, index) in finding.evidence.links.slice(0, NAMED_LINKS)" :key="index" class="name">
          {{ link.source }} → {{ inWords(link.relation) }} → {{ link.target }}
        </p>
        <p v-if="finding.evidence.linkCount > NAMED_LINKS">
          and {{ formatCount(finding.evidence.linkCount - NAMED_LINKS) }} more of this finding
        </p>
      </div>
      <MutePeriod v-model:period="period" fixed-start />
    </template>
    <SignOff v-if="verdict" v-model:reason="reason" method="findings.decide" :ready="ready" :busy="busy">
      Save decision
    </SignOff>
  </form>
</template>

<style scoped>
form.stack {
  gap: 8px;
}
.covered {
  max-height: 78px;
  overflow: auto;
}
</style>
