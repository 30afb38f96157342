<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import type { Period } from '#shared/events.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import WizardFrame from '../../components/WizardFrame.vue'
import { useAction } from '../../state/use-action.ts'
import { useQuery } from '../../state/use-query.ts'
import ApprovalStep from './ApprovalStep.vue'
import PeriodStep from './PeriodStep.vue'
import PreviewStep from './PreviewStep.vue'
import SourcesStep from './SourcesStep.vue'

const props = defineProps<{ status: WorkspaceStatus }>()
defineEmits<{ approved: [] }>()

const STEPS = ['Learning period', 'Sources', 'Preview', 'Approval'] as const
const step = ref<(typeof STEPS)[number]>(props.status.hasProposal ? 'Preview' : 'Learning period')

const activity = useQuery('imports.activity', () => ({}))
const sources = useQuery('sources.list', () => ({}))
const proposal = useQuery('proposal.get', () => ({}))
const period = shallowRef<Period>()
const { run, busy, failure } = useAction()

function choosePeriod(chosen: Period): void {
  period.value = chosen
  step.value = 'Sources'
}

async function transfer(ids: number[]): Promise<void> {
  if (!period.value) return
  const made = await run('transfer.run', { sources: ids, period: period.value }, 'Building the proposed baseline')
  if (!made) return
  proposal.value = made
  step.value = 'Preview'
}

async function discard(id: number): Promise<void> {
  period.value = proposal.value?.period
  proposal.value = null
  await run('proposal.discard', { id })
  if (!failure.value) step.value = 'Learning period'
}
</script>

<template>
  <WizardFrame :steps="STEPS" :current="step">
    <FailureNote :failure="failure" />
    <PeriodStep
      v-if="step === 'Learning period' && activity?.hours.length"
      :hours="activity.hours"
      :initial="period ?? activity.suggested"
      @next="choosePeriod"
    />
    <p v-else-if="step === 'Learning period' && activity">No import holds events with a time. Add some under Data.</p>
    <SourcesStep
      v-else-if="step === 'Sources' && sources"
      :sources="sources"
      :busy="busy"
      @back="step = 'Learning period'"
      @run="transfer"
    />
    <PreviewStep
      v-else-if="step === 'Preview' && proposal"
      :proposal="proposal"
      @discard="discard(proposal.id)"
      @next="step = 'Approval'"
    />
    <ApprovalStep
      v-else-if="step === 'Approval' && proposal"
      :proposal="proposal"
      @back="step = 'Preview'"
      @approved="$emit('approved')"
    />
  </WizardFrame>
</template>
