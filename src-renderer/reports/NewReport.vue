<script setup lang="ts">
import { ElCheckbox } from 'element-plus'
import { computed, ref } from 'vue'
import { counted } from '#shared/format.ts'
import { DEFAULT_BANNER } from '#shared/verification.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import FailureNote from '../components/FailureNote.vue'
import MomentField from '../components/MomentField.vue'
import RoleButton from '../components/RoleButton.vue'
import TextField from '../components/TextField.vue'
import NewPassphrase from '../people/NewPassphrase.vue'
import SecretField from '../people/SecretField.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'

const props = defineProps<{ status: WorkspaceStatus; hasKey: boolean }>()

const { run, busy, failure } = useAction()
const isWhole = ref(true)
const from = ref(NaN)
const until = ref(NaN)
const banner = ref(DEFAULT_BANNER)
const keyPassphrase = ref('')
const isReady = computed(
  () =>
    banner.value.trim() &&
    (isWhole.value || from.value < until.value) &&
    (props.status.site.simulated || keyPassphrase.value)
)

async function create(): Promise<void> {
  if (!isReady.value) return
  const [path] = await bridge.choose('report-folder')
  if (!path) return
  const period = isWhole.value ? undefined : { from: from.value, until: until.value }
  const request = { path, period, banner: banner.value, keyPassphrase: keyPassphrase.value }
  if (await run('reports.create', request, 'Creating the report')) keyPassphrase.value = ''
}
</script>

<template>
  <form class="panel stack" @submit.prevent="create">
    <div>
      <h2>New report</h2>
      <p class="muted">
        A signed folder with a PDF and the full lists behind it.
        <template v-if="status.openFindings"
          >This site has {{ counted(status.openFindings, 'finding') }} still open.</template
        >
      </p>
    </div>
    <div class="row fields">
      <ElCheckbox v-model="isWhole">All that has been imported</ElCheckbox>
      <template v-if="!isWhole">
        <MomentField v-model="from" label="From" />
        <MomentField v-model="until" label="Until" />
      </template>
      <TextField v-model="banner" class="grow" label="Handling banner" :max-length="100" />
    </div>
    <p v-if="!isWhole && from >= until" class="caution small">▲ The period ends before it starts.</p>
    <template v-if="!status.site.simulated && !hasKey">
      <p>The first report makes the site key. Choose its passphrase, which every later report will ask for.</p>
      <NewPassphrase v-model="keyPassphrase" />
    </template>
    <div class="row fields">
      <SecretField v-if="!status.site.simulated && hasKey" v-model="keyPassphrase" label="Site key's passphrase" />
      <RoleButton method="reports.create" type="primary" native-type="submit" :loading="busy" :disabled="!isReady">
        Choose a folder and create
      </RoleButton>
    </div>
    <FailureNote :failure="failure" />
  </form>
</template>
