<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed, ref, shallowRef, watch } from 'vue'
import type { Period } from '#shared/events.ts'
import { recheckInWords, standingInWords, type Recheck } from '#shared/history.ts'
import type { Baseline } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import MomentField from '../../components/MomentField.vue'
import PageTurner from '../../components/PageTurner.vue'
import RoleButton from '../../components/RoleButton.vue'
import TextField from '../../components/TextField.vue'
import TimeText from '../../components/TimeText.vue'
import SeverityMark from '../../findings/SeverityMark.vue'
import { useAction } from '../../state/use-action.ts'
import BaselineChoice from './BaselineChoice.vue'
import PastLinks from './PastLinks.vue'

const props = defineProps<{ baselines: Baseline[]; imported: Period }>()

const PAGE = 10
const from = ref(props.imported.from)
const until = ref(props.imported.until)
const period = computed(() => (from.value < until.value ? { from: from.value, until: until.value } : null))
const entity = ref('')
const searched = ref('')
const baseline = ref(props.baselines[0].number)
const result = shallowRef<Recheck>()
const offset = ref(0)
watch([period, baseline], () => (result.value = undefined))
const { run, busy, failure } = useAction()

async function recheck(keep: boolean): Promise<void> {
  const request = { baseline: baseline.value, period: period.value!, keep }
  result.value = await run('history.recheck', request, 'Checking the period again')
  offset.value = 0
}
</script>

<template>
  <section class="panel stack" aria-label="A past period">
    <div>
      <h2>A past period</h2>
      <p class="muted">See what an entity did, or check the period again against any baseline. Decisions are kept.</p>
    </div>
    <form class="row fields" @submit.prevent="searched = entity.trim()">
      <MomentField v-model="from" label="From" />
      <MomentField v-model="until" label="Until" />
      <TextField v-model="entity" label="Entity" hint="A name, or a part of one" class="grow" />
      <ElButton native-type="submit" :disabled="!period || !entity.trim()">Search</ElButton>
    </form>
    <PastLinks v-if="searched && period" :key="`${searched} ${from} ${until}`" :entity="searched" :period="period" />
    <div class="row fields">
      <BaselineChoice v-model="baseline" label="Check against" :baselines="baselines" />
      <RoleButton method="history.recheck" :disabled="!period || busy" @click="recheck(false)">Check again</RoleButton>
      <ElButton v-if="result?.findings.some(({ stored }) => stored === null)" :disabled="busy" @click="recheck(true)">
        Store the new findings
      </ElButton>
      <p v-if="result" class="grow" role="status">{{ recheckInWords(result) }}</p>
    </div>
    <table v-if="result?.findings.length" aria-label="Findings of the period">
      <thead>
        <tr>
          <th v-for="heading in ['Severity', 'From', 'What happened', 'Stored as']" :key="heading">{{ heading }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(finding, index) in result.findings.slice(offset, offset + PAGE)" :key="index">
          <td><SeverityMark :severity="finding.severity" /></td>
          <td><TimeText :time="finding.first" /></td>
          <td class="name">{{ finding.summary }}</td>
          <td class="name">{{ standingInWords(finding) }}</td>
        </tr>
      </tbody>
    </table>
    <PageTurner v-model="offset" :total="result?.findings.length ?? 0" :size="PAGE" />
    <FailureNote :failure="failure" />
  </section>
</template>
