<script setup lang="ts">
import { ArrowRight } from '@element-plus/icons-vue'
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import type { Site } from '#shared/workspace.ts'
import BrandMark from '../components/BrandMark.vue'
import FailureNote from '../components/FailureNote.vue'
import SignInForm from '../people/SignInForm.vue'
import VerifyPanel from '../reports/VerifyPanel.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'
import NewWorkspaceForm from './NewWorkspaceForm.vue'

/** Given while a workspace is open and nobody is signed in. */
defineProps<{ site?: Site }>()

const { run, busy, failure } = useAction()
const creating = ref(false)
const verifying = ref(false)

async function openWorkspace(): Promise<void> {
  const [path] = await bridge.choose('workspace')
  if (path) await run('workspace.open', { path })
}

async function restoreBackup(): Promise<void> {
  const [path] = await bridge.choose('backup')
  const [into] = path ? await bridge.choose('new-workspace') : []
  if (into && (await run('backups.restore', { path, into }, 'Restoring the backup')) === null)
    await run('workspace.open', { path: into })
}

const WAYS_IN = [
  {
    title: 'Create a workspace',
    detail: 'Start on your own site. A workspace is the folder that keeps everything about it.',
    take: () => (creating.value = true)
  },
  { title: 'Open a workspace', detail: 'Carry on in a folder that you made earlier.', take: openWorkspace },
  {
    title: 'Restore a backup',
    detail: 'Choose the backup, then an empty folder for its workspace.',
    take: restoreBackup
  },
  {
    title: 'Open the simulated plant',
    detail: 'Try the whole job in a few minutes, on made-up data.',
    take: () => run('sample.open', {}, 'Preparing the simulated plant')
  },
  {
    title: 'Verify a report',
    detail: 'Or a package or a workspace: is it intact, and who signed it?',
    take: () => (verifying.value = true)
  }
]
</script>

<template>
  <main class="welcome">
    <section class="stack about">
      <h1 class="row"><BrandMark /> Plumbline</h1>
      <p class="claim">Know what is abnormal in your plant, days after installation.</p>
      <p class="muted">
        Plumbline learns what normally happens from a few days of your logs, and fills in the rest from a vendor's
        mature plant. Whatever breaks that baseline becomes a short list of findings for you, and a report for the
        auditor.
      </p>
      <p class="muted">It works offline. Nothing leaves this computer.</p>
    </section>
    <SignInForm v-if="site" :site="site" />
    <NewWorkspaceForm v-else-if="creating" @back="creating = false" />
    <VerifyPanel v-else-if="verifying"><ElButton @click="verifying = false">Back</ElButton></VerifyPanel>
    <div v-else class="stack">
      <button v-for="way in WAYS_IN" :key="way.title" class="panel row way" :disabled="busy" @click="way.take">
        <span class="grow">
          <strong>{{ way.title }}</strong>
          <span class="muted">{{ way.detail }}</span>
        </span>
        <ArrowRight class="icon" aria-hidden="true" />
      </button>
      <FailureNote :failure="failure" />
    </div>
  </main>
</template>

<style scoped>
.welcome {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 440px) minmax(0, 420px);
  place-content: safe center;
  align-items: center;
  gap: 80px;
  padding: 24px;
  overflow: auto;
}
.about {
  font-size: 14.5px;
  line-height: 1.55;
}
h1 svg {
  height: 34px;
}
.claim {
  font-size: 32px;
  font-weight: 650;
  line-height: 1.18;
  letter-spacing: -0.025em;
}
.way {
  padding: 18px 20px;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}
.way:hover {
  border-color: var(--edge);
}
.way:disabled {
  opacity: 0.6;
}
.way strong {
  display: block;
  font-size: 15px;
}
</style>
