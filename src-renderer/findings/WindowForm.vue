<script setup lang="ts">
import { ElButton, ElCheckbox, ElInput } from 'element-plus'
import { computed, ref, shallowRef } from 'vue'
import FailureNote from '../components/FailureNote.vue'
import SignOff from '../components/SignOff.vue'
import { useAction } from '../state/use-action.ts'
import { isComplete, wholeMinute } from './mute-terms.ts'
import MutePeriod from './MutePeriod.vue'

const emit = defineEmits<{ done: [] }>()

const SHIFT = 8 * 3_600_000

const entities = ref('')
const relations = ref('')
const ofSignals = ref(false)
const now = wholeMinute(Date.now())
const period = shallowRef({ from: now, until: now + SHIFT })
const reason = ref('')
const { run, busy, failure } = useAction()

const partsOf = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean)

// A name may hold a comma, so only relations are split at one. Screens write `s7_download` as `s7 download`, so both count.
const covered = computed(() => ({
  entities: partsOf(entities.value, /\n/),
  relations: ofSignals.value
    ? ['any fault']
    : [...new Set(partsOf(relations.value, /[\n,]/).flatMap((relation) => [relation, relation.replaceAll(' ', '_')]))]
}))
const ready = computed(
  () => covered.value.entities.length > 0 && covered.value.relations.length > 0 && isComplete(period.value)
)

async function add(): Promise<void> {
  if (await run('mutes.addWindow', { ...covered.value, reason: reason.value, period: period.value })) emit('done')
}
</script>

<template>
  <form class="panel stack" aria-label="New maintenance window" @submit.prevent="add">
    <div class="row">
      <div class="grow">
        <h2>New maintenance window</h2>
        <p class="muted">
          It covers these relations between any two of these entities, so name both ends. Anything else is still a
          finding. For a signal, it covers every fault that is put down to it.
        </p>
      </div>
      <ElButton @click="emit('done')">Close</ElButton>
    </div>
    <div class="halves">
      <label class="field">
        <span>Entities, one a line. A name that ends in * stands for all that begin so.</span>
        <ElInput v-model="entities" type="textarea" :rows="3" placeholder="Such as eng-laptop or 10.2.0.*" />
      </label>
      <label v-if="!ofSignals" class="field">
        <span>Relations, one a line, as the findings name them.</span>
        <ElInput v-model="relations" type="textarea" :rows="3" placeholder="Such as connect or s7 download" />
      </label>
    </div>
    <ElCheckbox v-model="ofSignals">These are all signals</ElCheckbox>
    <MutePeriod v-model:period="period" />
    <FailureNote :failure="failure" />
    <SignOff v-model:reason="reason" method="mutes.addWindow" :ready="ready" :busy="busy">Add the window</SignOff>
  </form>
</template>
