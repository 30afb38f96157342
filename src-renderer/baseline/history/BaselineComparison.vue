<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus'
import { ref, watch } from 'vue'
import { formatCount } from '#shared/format.ts'
import { changesInWords, type Difference } from '#shared/history.ts'
import type { Baseline } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import LinkCells from '../../components/LinkCells.vue'
import { ORIGIN_LABELS } from '../../components/names.ts'
import PageTurner from '../../components/PageTurner.vue'
import SignOff from '../../components/SignOff.vue'
import { useAction } from '../../state/use-action.ts'
import { useQuery } from '../../state/use-query.ts'
import BaselineChoice from './BaselineChoice.vue'

/** Newest first, and at least two. */
const props = defineProps<{ baselines: Baseline[] }>()

const PAGE = 10
const LABELS: Record<Difference, string> = { added: 'Added', removed: 'Removed', changed: 'Changed' }
const from = ref(props.baselines[1].number)
const to = ref(props.baselines[0].number)
const show = ref<Difference>('added')
const offset = ref(0)
watch([from, to, show], () => (offset.value = 0))
const links = useQuery('history.compare', () => ({
  from: from.value,
  to: to.value,
  show: show.value,
  offset: offset.value,
  limit: PAGE
}))
const reason = ref('')
const { run, busy, failure } = useAction()
</script>

<template>
  <section class="panel stack" aria-label="Compare and restore">
    <h2>Compare and restore</h2>
    <div class="row fields">
      <BaselineChoice v-model="from" label="From" :baselines="baselines" />
      <BaselineChoice v-model="to" label="To" :baselines="baselines" />
      <ElRadioGroup v-if="links" v-model="show" aria-label="Difference">
        <ElRadioButton v-for="(label, difference) in LABELS" :key="difference" :value="difference">
          {{ label }} {{ formatCount(links.counts[difference]) }}
        </ElRadioButton>
      </ElRadioGroup>
    </div>
    <table v-if="links?.total" aria-label="Differences">
      <thead>
        <tr>
          <th v-for="heading in ['From', 'Relation', 'To', 'Origin or change']" :key="heading">{{ heading }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(link, index) in links.items" :key="index">
          <LinkCells :link="link" />
          <td class="name">{{ link.before ? changesInWords(link.before, link) : ORIGIN_LABELS[link.origin] }}</td>
        </tr>
      </tbody>
    </table>
    <p v-else-if="links" class="muted">No link was {{ show }}.</p>
    <PageTurner v-model="offset" :total="links?.total ?? 0" :size="PAGE" />
    <form
      v-if="from !== baselines[0].number"
      class="stack"
      @submit.prevent="run('baselines.restore', { number: from, reason }, 'Restoring the baseline')"
    >
      <p class="muted">
        Restoring approves baseline {{ from }} anew, as baseline {{ baselines[0].number + 1 }}. Every version stays.
      </p>
      <SignOff v-model:reason="reason" method="baselines.restore" ready :busy="busy">
        Restore baseline {{ from }}
      </SignOff>
    </form>
    <FailureNote :failure="failure" />
  </section>
</template>
