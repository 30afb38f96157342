<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import type { Period } from '#shared/events.ts'
import type { Proposal, RankedSource, WorkspaceStatus } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import WizardFrame from '../../components/WizardFrame.vue'
import { useAction } from '../../state/use-action.ts'
import { useQuery } from '../../state/use-query.ts'
import ApprovalStep from './ApprovalStep.vue'
import HeldStep from './HeldStep.vue'
import MatchesStep from './MatchesStep.vue'
import PeriodStep from './PeriodStep.vue'
import PreviewStep from './PreviewStep.vue'
import SourcesStep from './SourcesStep.vue'
import SuspicionsStep from './SuspicionsStep.vue'

const props = defineProps<{ status: WorkspaceStatus }>()
defineEmits<{ approved: [] }>()

const STEPS = ['Learning period', 'Sources', 'Matches', 'Preview', 'Suspicions', 'Held links', 'Approval'] as const
const step = ref<(typeof STEPS)[number]>(props.status.hasProposal ? 'Preview' : 'Learning period')

const activity = useQuery('imports.activity', () => ({}))
const proposal = useQuery('proposal.get', () => ({}))
const period = shallowRef<Period>()
const ranked = shallowRef<RankedSource[]>([])
const ticked = ref<number[]>([])
const chosen = computed(() => ranked.value.filter(({ id }) => ticked.value.includes(id)))
const hasSensitive = computed(() => Boolean(proposal.value?.transfer.heldLinks || proposal.value?.approvals.length))
const strikes = useQuery('strikes.list', () => ({}))
const hasSuspicions = computed(() => Boolean(proposal.value?.suspicions || strikes.value?.length))
const beforeHeld = computed(() => (hasSuspicions.value ? 'Suspicions' : 'Preview'))
const afterSuspicions = computed(() => (hasSensitive.value ? 'Held links' : 'Approval'))
const { run, busy, failure } = useAction()

async function choosePeriod(picked: Period): Promise<void> {
  period.value = picked
  const sources = await run('sources.rank', { period: picked }, 'Comparing the sources with this site')
  if (!sources) return
  ranked.value = sources
  ticked.value = sources.filter(({ warning }) => !warning).map(({ id }) => id)
  step.value = 'Sources'
}

// The library may change while the wizard waits on another screen.
watch(
  () => props.status.sources,
  () => {
    if (period.value && (step.value === 'Sources' || step.value === 'Matches')) void choosePeriod(period.value)
  }
)

/** A proposal that was found waiting has no ranking behind it yet. */
async function leavePreview(made: Proposal): Promise<void> {
  if (!period.value) {
    await choosePeriod(made.period)
    ticked.value = ranked.value.filter(({ name }) => made.sources.includes(name)).map(({ id }) => id)
  } else step.value = chosen.value.length ? 'Matches' : 'Sources'
}

async function transfer(): Promise<void> {
  if (!period.value) return
  const made = await run(
    'transfer.run',
    { sources: chosen.value.map(({ id }) => id), period: period.value },
    'Building the proposed baseline'
  )
  if (!made) return
  proposal.value = made
  step.value = 'Preview'
}

async function rebuild(made: Proposal): Promise<void> {
  await leavePreview(made)
  if (!failure.value) await transfer()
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
      :busy="busy"
      @next="choosePeriod"
    />
    <p v-else-if="step === 'Learning period' && activity">
      No import holds events or signals with a time. Add some under Data.
    </p>
    <SourcesStep
      v-else-if="step === 'Sources'"
      v-model="ticked"
      :sources="ranked"
      :busy="busy"
      @back="step = 'Learning period'"
      @next="chosen.length ? (step = 'Matches') : transfer()"
    />
    <MatchesStep
      v-else-if="step === 'Matches' && period"
      :sources="chosen"
      :period="period"
      :running="busy"
      @back="step = 'Sources'"
      @run="transfer"
    />
    <PreviewStep
      v-else-if="step === 'Preview' && proposal"
      :proposal="proposal"
      @back="leavePreview(proposal)"
      @discard="discard(proposal.id)"
      @next="step = hasSuspicions ? 'Suspicions' : afterSuspicions"
    />
    <SuspicionsStep
      v-else-if="step === 'Suspicions' && proposal"
      :proposal="proposal"
      @back="step = 'Preview'"
      @rebuild="rebuild(proposal)"
      @next="step = afterSuspicions"
    />
    <HeldStep
      v-else-if="step === 'Held links' && proposal"
      :proposal="proposal"
      @back="step = beforeHeld"
      @next="step = 'Approval'"
    />
    <ApprovalStep
      v-else-if="step === 'Approval' && proposal"
      :proposal="proposal"
      @back="step = hasSensitive ? 'Held links' : beforeHeld"
      @approved="$emit('approved')"
    />
  </WizardFrame>
</template>
