<script setup lang="ts">
import { ElButton } from 'element-plus'
import { counted, formatCount } from '#shared/format.ts'
import { hasEvents } from '#shared/signal-wording.ts'
import { heldInWords } from '#shared/transfer-wording.ts'
import type { Proposal } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import RoleButton from '../../components/RoleButton.vue'
import { checkNewEvents } from '../../state/check.ts'
import { useAction } from '../../state/use-action.ts'
import BaselineFacts from '../BaselineFacts.vue'

const props = defineProps<{ proposal: Proposal }>()
const emit = defineEmits<{ back: []; approved: [] }>()

const { run, busy, failure } = useAction()

async function approve(): Promise<void> {
  const request = { id: props.proposal.id }
  if (!(await run('proposal.approve', request, "Training the baseline's model"))) return
  emit('approved')
  await checkNewEvents()
}
</script>

<template>
  <form class="stack" @submit.prevent="approve">
    <div>
      <h2>Approve this as the baseline?</h2>
      <BaselineFacts :of="proposal" />
    </div>
    <p>
      It holds {{ counted(proposal.network.links, 'link') }},
      {{ formatCount(proposal.network.linksByOrigin.transferred) }} of them transferred. From now on, new records are
      checked against it. A baseline cannot be edited, only replaced by a newer one. Your name goes into the audit log
      and the reports.
    </p>
    <p v-if="proposal.suspicions" class="caution">
      ▲ It learns {{ counted(proposal.suspicions, 'suspicious thing') }} from its period as normal.
    </p>
    <p v-else-if="hasEvents(proposal.network)">No event of its learning period stands out as suspicious.</p>
    <p v-if="proposal.transfer.signals">
      The signals of its period are taken as normal running: they are not searched for faults.
    </p>
    <p v-if="proposal.transfer.heldLinks">{{ heldInWords(proposal.transfer.heldLinks) }}</p>
    <p v-if="proposal.approvals.length">
      It takes {{ counted(proposal.approvals.length, 'approved sensitive link') }} as normal.
    </p>
    <p v-if="proposal.changes.retired">It retires {{ counted(proposal.changes.retired, 'overdue link') }}.</p>
    <FailureNote :failure="failure" />
    <div class="row">
      <RoleButton method="proposal.approve" type="primary" native-type="submit" :loading="busy">
        Approve the baseline
      </RoleButton>
      <ElButton :disabled="busy" @click="$emit('back')">Back</ElButton>
    </div>
  </form>
</template>

<style scoped>
.field {
  max-width: 320px;
}
form > p {
  max-width: 680px;
}
</style>
