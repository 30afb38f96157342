<script setup lang="ts">
import type { Decision, StoredFinding } from '#shared/findings.ts'
import FailureNote from '../components/FailureNote.vue'
import RoleButton from '../components/RoleButton.vue'
import TimeText from '../components/TimeText.vue'
import { useAction } from '../state/use-action.ts'
import MuteTerms from './MuteTerms.vue'
import { VERDICT_WORDS } from './verdicts.ts'

defineProps<{ finding: StoredFinding; decision: Decision }>()

const { run, busy, failure } = useAction()
</script>

<template>
  <form class="stack" aria-label="Decision" @submit.prevent="run('findings.reopen', { id: finding.id })">
    <FailureNote :failure="failure" />
    <div class="row fields">
      <div class="grow name">
        <p>
          <strong>{{ VERDICT_WORDS[decision.verdict].decided }}</strong>
          <span class="muted"> · {{ decision.person }}, <TimeText :time="decision.at" /></span>
        </p>
        <p class="reason">{{ decision.reason }}</p>
        <p v-if="decision.follows" class="muted small">It follows the decision on finding {{ decision.follows }}.</p>
        <MuteTerms v-if="decision.mute" :id="decision.mute" />
        <p v-if="finding.awaitingApproval" class="muted small">
          Awaiting approval: its links become normal when the next baseline is approved.
        </p>
      </div>
      <RoleButton method="findings.reopen" native-type="submit" :loading="busy">Reopen</RoleButton>
    </div>
  </form>
</template>

<style scoped>
.reason {
  max-height: 80px;
  overflow: auto;
}
</style>
