<script setup lang="ts">
import { ElButton } from 'element-plus'
import FailureNote from './components/FailureNote.vue'
import JobBar from './shell/JobBar.vue'
import WorkspaceShell from './shell/WorkspaceShell.vue'
import { refresh, status, strayFailure } from './state/workspace.ts'
import WelcomeScreen from './welcome/WelcomeScreen.vue'

void refresh()
</script>

<template>
  <div class="window" @dragover.prevent @drop.prevent>
    <WorkspaceShell v-if="status?.person" :key="status.path" :status="status" />
    <WelcomeScreen v-else-if="status !== undefined" :site="status?.site" />
    <FailureNote :failure="strayFailure">
      <ElButton @click="strayFailure = undefined">Close</ElButton>
    </FailureNote>
    <JobBar />
  </div>
</template>

<style scoped>
.window {
  display: flex;
  flex-direction: column;
  height: 100vh;
}
</style>
