<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed, shallowRef } from 'vue'
import { hoursSpanned, replayInWords, type Replay } from '#shared/history.ts'
import type { Baseline } from '#shared/workspace.ts'
import FailureNote from '../../components/FailureNote.vue'
import { useAction } from '../../state/use-action.ts'
import { useQuery } from '../../state/use-query.ts'
import BaselineComparison from './BaselineComparison.vue'
import PastPeriod from './PastPeriod.vue'

/** Newest first, and never empty. */
defineProps<{ baselines: Baseline[] }>()

const activity = useQuery('imports.activity', () => ({}))
const imported = computed(() => activity.value && hoursSpanned(activity.value.hours))
const replays = shallowRef<Replay[]>()
const { run, busy, failure } = useAction()

async function reproduce(): Promise<void> {
  replays.value = await run('history.reproduce', {}, 'Replaying the checks')
}
</script>

<template>
  <BaselineComparison v-if="baselines.length > 1" :key="baselines[0].number" :baselines="baselines" />
  <PastPeriod v-if="imported" :baselines="baselines" :imported="imported" />
  <section class="panel stack" aria-label="Reproduce the findings">
    <div class="row">
      <div class="grow">
        <h2>Reproduce the findings</h2>
        <p class="muted">
          Replays every check from the kept inputs, with the settings that it had. It changes nothing.
        </p>
      </div>
      <ElButton :loading="busy" @click="reproduce">Replay the checks</ElButton>
    </div>
    <div v-if="replays" role="status">
      <p v-if="!replays.length" class="muted">There has been no check yet.</p>
      <template v-for="replay in replays" :key="replay.check">
        <p :class="{ caution: replay.outcome !== 'agrees' }">{{ replayInWords(replay) }}</p>
        <p v-for="(note, index) in replay.notes" :key="index" class="muted small name">{{ note }}</p>
      </template>
    </div>
    <FailureNote :failure="failure" />
  </section>
</template>
