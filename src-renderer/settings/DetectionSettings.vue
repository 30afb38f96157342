<script setup lang="ts">
import { ElButton, ElInputNumber } from 'element-plus'
import { ref, watch } from 'vue'
import { BUDGETS } from '#shared/findings.ts'
import FailureNote from '../components/FailureNote.vue'
import TextField from '../components/TextField.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'
import { usePerson } from '../state/use-person.ts'
import { useQuery } from '../state/use-query.ts'

const settings = useQuery('settings.detection', () => ({}))
const budget = ref<number | null>()
watch(
  () => settings.value?.budget,
  (stored) => (budget.value = stored)
)
const savedTo = ref('')
const person = usePerson()
const { run, busy, failure } = useAction()

async function loadPack(): Promise<void> {
  const [path] = await bridge.choose('knowledge-pack')
  if (path) await run('settings.loadPack', { path, person: person.value })
}

async function savePack(): Promise<void> {
  const [path] = await bridge.choose('knowledge-pack-export')
  savedTo.value = path && (await run('settings.savePack', { path })) === null ? path : ''
}
</script>

<template>
  <section v-if="settings" class="panel stack" aria-label="Detection">
    <div class="row fields">
      <div class="grow">
        <h2>Detection</h2>
        <p class="muted">A change holds for later checks. Findings that are already here stay as they are.</p>
      </div>
      <TextField v-model="person" label="Name to sign a change with" />
    </div>
    <div class="halves">
      <form class="stack" novalidate @submit.prevent="budget && run('settings.setBudget', { budget, person })">
        <div>
          <h3>Alert budget</h3>
          <p class="muted">
            How many findings a day ordinary work may bring. A higher budget lowers the threshold, so you are asked
            about slighter things. It is no cap: an attack can bring more, and what falls under the threshold is kept.
          </p>
        </div>
        <div class="row">
          <ElInputNumber
            v-model="budget"
            aria-label="Findings a day"
            :min="BUDGETS.least"
            :max="BUDGETS.most"
            :controls="false"
          />
          <span>a day</span>
          <ElButton
            type="primary"
            native-type="submit"
            :disabled="busy || !person.trim() || !budget || budget === settings.budget"
          >
            Set the budget
          </ElButton>
        </div>
      </form>
      <div class="stack">
        <div>
          <h3>Knowledge pack</h3>
          <p class="muted">
            General knowledge of what is dangerous, such as script hosts and program downloads. It weighs the evidence
            and names the techniques.
          </p>
          <p class="name">
            In use: <strong>{{ settings.pack.name }}, version {{ settings.pack.version }}</strong>
          </p>
        </div>
        <div class="row">
          <ElButton :disabled="busy || !person.trim()" @click="loadPack">Load a pack</ElButton>
          <ElButton :disabled="busy" @click="savePack">Export this pack</ElButton>
          <ElButton
            v-if="!settings.pack.builtIn"
            :disabled="busy || !person.trim()"
            @click="run('settings.resetPack', { person })"
          >
            Use the built-in pack
          </ElButton>
        </div>
        <p v-if="savedTo" class="muted small name" role="status">Exported to {{ savedTo }}</p>
      </div>
    </div>
    <FailureNote :failure="failure" />
  </section>
</template>
