<script setup lang="ts">
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import { counted } from '#shared/format.ts'
import { hasEvents } from '#shared/signal-wording.ts'
import { leftBehindInWords } from '#shared/transfer-wording.ts'
import { CHANGES, type Proposal } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import RoleButton from '../../components/RoleButton.vue'
import { useQuery } from '../../state/use-query.ts'
import BaselineFacts from '../BaselineFacts.vue'
import { firstLinks } from '../link-filter.ts'
import LinkBrowser from '../LinkBrowser.vue'
import MaturityChart from '../MaturityChart.vue'
import ChangedLinks from './ChangedLinks.vue'
import ProspectTable from './ProspectTable.vue'

const props = defineProps<{ proposal: Proposal }>()
defineEmits<{ back: []; discard: []; next: [] }>()

const filter = shallowRef(firstLinks(props.proposal.network.linksByOrigin.transferred ? 'transferred' : undefined))
const links = useQuery('proposal.links', () => filter.value)
</script>

<template>
  <div class="row">
    <div class="grow">
      <h2>What the baseline would hold</h2>
      <BaselineFacts :of="proposal" />
    </div>
    <RoleButton method="proposal.discard" quiet @click="$emit('discard')">Discard and start again</RoleButton>
    <ElButton @click="$emit('back')">Back</ElButton>
    <ElButton type="primary" :disabled="proposal.outdated !== null" @click="$emit('next')">Continue</ElButton>
  </div>
  <FailureNote
    v-if="proposal.outdated"
    :failure="{ kind: 'input', problem: { cause: proposal.outdated, remedy: 'Go back and run the transfer again.' } }"
  />
  <div v-if="hasEvents(proposal.network)" class="halves">
    <ProspectTable
      v-if="proposal.transfer.prospects && proposal.sources.length"
      :prospects="proposal.transfer.prospects"
    />
    <MaturityChart v-if="proposal.transfer.maturity" :maturity="proposal.transfer.maturity" />
  </div>
  <p v-if="proposal.transfer.leftBehind">
    <strong>{{ counted(proposal.transfer.leftBehind, 'link') }} stayed behind:</strong>
    {{ leftBehindInWords(proposal.transfer).join('; ') }}.
  </p>
  <template v-for="change in CHANGES" :key="change"
    ><ChangedLinks v-if="proposal.changes[change]" :change="change"
  /></template>
  <LinkBrowser v-model="filter" :network="proposal.network" :held="proposal.transfer.heldLinks" :links="links" />
</template>
