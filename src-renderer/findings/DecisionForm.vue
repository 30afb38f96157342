<script setup lang="ts">
import { ElButton, ElRadioButton, ElRadioGroup } from 'element-plus'
import { ref } from 'vue'
import type { StoredFinding, Verdict } from '#shared/findings.ts'
import FailureNote from '../components/FailureNote.vue'
import TextField from '../components/TextField.vue'
import TimeText from '../components/TimeText.vue'
import { useAction } from '../state/use-action.ts'
import { usePerson } from '../state/use-person.ts'
import { VERDICT_WORDS } from './verdicts.ts'

const props = defineProps<{ finding: StoredFinding }>()

const verdict = ref<Verdict>()
const reason = ref('')
const person = usePerson()
const { run, busy, failure } = useAction()

async function submit(): Promise<void> {
  const signed = { id: props.finding.id, person: person.value }
  if (props.finding.decision) await run('findings.reopen', signed)
  else if (verdict.value) await run('findings.decide', { ...signed, verdict: verdict.value, reason: reason.value })
  if (!failure.value) verdict.value = undefined
}
</script>

<template>
  <form class="stack" aria-label="Decision" @submit.prevent="submit">
    <FailureNote :failure="failure" />
    <div v-if="finding.decision" class="row fields">
      <div class="grow name">
        <p>
          <strong>{{ VERDICT_WORDS[finding.decision.verdict].decided }}</strong>
          <span class="muted"> · {{ finding.decision.person }}, <TimeText :time="finding.decision.at" /></span>
        </p>
        <p class="reason">{{ finding.decision.reason || 'No reason was given.' }}</p>
      </div>
      <TextField v-model="person" label="Your name" class="person" />
      <ElButton native-type="submit" :loading="busy" :disabled="!person.trim()">Reopen</ElButton>
    </div>
    <template v-else>
      <div class="row">
        <strong>Your decision</strong>
        <ElRadioGroup v-model="verdict" aria-label="Your decision">
          <ElRadioButton v-for="({ choice }, value) in VERDICT_WORDS" :key="value" :value="value">
            {{ choice }}
          </ElRadioButton>
        </ElRadioGroup>
        <span v-if="verdict" class="muted small">{{ VERDICT_WORDS[verdict].effect }}</span>
      </div>
      <div v-if="verdict" class="row fields">
        <TextField
          v-model="reason"
          label="Reason"
          hint="What you checked, for the auditor"
          :max-length="2000"
          class="grow"
        />
        <TextField v-model="person" label="Your name" class="person" />
        <ElButton type="primary" native-type="submit" :loading="busy" :disabled="!person.trim()"
          >Save decision</ElButton
        >
      </div>
    </template>
  </form>
</template>

<style scoped>
form.stack {
  gap: 8px;
}
.person {
  min-width: 170px;
}
.reason {
  max-height: 80px;
  overflow: auto;
}
</style>
