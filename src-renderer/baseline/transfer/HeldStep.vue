<script setup lang="ts">
import { ElButton } from 'element-plus'
import { ref, watch } from 'vue'
import { endsOnly } from '#shared/events.ts'
import { formatCount, formatShare } from '#shared/format.ts'
import type { Proposal, SensitiveLink } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import LinkCells from '../../components/LinkCells.vue'
import PageTurner from '../../components/PageTurner.vue'
import RoleButton from '../../components/RoleButton.vue'
import SearchBox from '../../components/SearchBox.vue'
import { useAction } from '../../state/use-action.ts'
import { useQuery } from '../../state/use-query.ts'

const props = defineProps<{ proposal: Proposal }>()
defineEmits<{ back: []; next: [] }>()

const PAGE = 20
const search = ref('')
const offset = ref(0)
watch(search, () => (offset.value = 0))
const links = useQuery('proposal.sensitive', () => ({ search: search.value, offset: offset.value, limit: PAGE }))
const { run, busy, failure } = useAction()

const decide = (link: SensitiveLink): Promise<unknown> =>
  run('proposal.decideLink', { id: props.proposal.id, link: endsOnly(link), approved: link.held })
</script>

<template>
  <div class="row">
    <div class="grow">
      <h2>Which sensitive links are normal here?</h2>
      <p class="muted">
        An intruder could use these, so a source's word is not enough. Approve only what you know to be right. The rest
        stay held, and the first use of each is a finding.
      </p>
    </div>
    <ElButton :disabled="busy" @click="$emit('back')">Back</ElButton>
    <ElButton type="primary" :disabled="busy" @click="$emit('next')">Continue</ElButton>
  </div>
  <div class="row fields">
    <SearchBox v-model="search" label="Search held links" />
    <strong class="number tally" role="status"
      >{{ formatCount(proposal.transfer.heldLinks) }} held,
      {{ formatCount(proposal.approvals.length) }} approved</strong
    >
  </div>
  <FailureNote :failure="failure" />
  <table v-if="links?.total" aria-label="Sensitive links">
    <thead>
      <tr>
        <th>From</th>
        <th>Relation</th>
        <th>To</th>
        <th>Hazard, and why it is offered</th>
        <th class="number">Probability</th>
        <th>State</th>
        <td />
      </tr>
    </thead>
    <tbody>
      <tr v-for="(link, index) in links.items" :key="index">
        <LinkCells :link="link" />
        <td class="name">
          <strong>{{ link.hazard }}</strong>
          <p class="muted small">{{ link.reason.replace(link.hazard, '') }} Source: {{ link.from }}</p>
        </td>
        <td class="number">{{ formatShare(link.confidence) }}</td>
        <td v-if="link.approval" class="name state">Approved by {{ link.approval.person }}</td>
        <td v-else class="caution state">▲ Held</td>
        <td class="actions">
          <RoleButton method="proposal.decideLink" quiet size="small" :disabled="busy" @click="decide(link)">{{
            link.held ? 'Approve' : 'Undo'
          }}</RoleButton>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else-if="links" class="muted">No link matches. Try another name.</p>
  <PageTurner v-model="offset" :total="links?.total ?? 0" :size="PAGE" />
</template>

<style scoped>
table {
  --from-width: 16%;
  --to-width: 16%;
}
.state {
  width: 110px;
}
.tally {
  padding-bottom: 6px;
}
</style>
