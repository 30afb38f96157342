<script setup lang="ts">
import { ElButton } from 'element-plus'
import { counted, formatCount } from '#shared/format.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import FailureNote from '../components/FailureNote.vue'
import RoleButton from '../components/RoleButton.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import TimeText from '../components/TimeText.vue'
import { bridge } from '../state/bridge.ts'
import { goTo } from '../state/navigation.ts'
import { useAction } from '../state/use-action.ts'
import { useQuery } from '../state/use-query.ts'

defineProps<{ status: WorkspaceStatus }>()

const reports = useQuery('reports.list', () => ({}))
const { run, busy, failure } = useAction()

async function create(): Promise<void> {
  const [path] = await bridge.choose('report-folder')
  if (path) await run('reports.create', { path }, 'Creating the report')
}
</script>

<template>
  <ScreenFrame title="Reports" purpose="The baseline, the findings and your decisions, for the auditor.">
    <EmptyState v-if="!status.baseline" title="Nothing to report yet" advice="A report needs an approved baseline.">
      <ElButton type="primary" @click="goTo('Baseline')">Go to Baseline</ElButton>
    </EmptyState>
    <template v-else>
      <form class="panel row fields" @submit.prevent="create">
        <div class="grow">
          <h2>New report</h2>
          <p class="muted">A folder with a PDF and the full lists behind it.</p>
          <p v-if="status.openFindings">It will show {{ counted(status.openFindings, 'finding') }} as still open.</p>
        </div>
        <RoleButton method="reports.create" type="primary" native-type="submit" :loading="busy">
          Choose a folder and create
        </RoleButton>
      </form>
      <FailureNote :failure="failure" />
      <section v-if="reports?.length" class="panel">
        <table aria-label="Reports">
          <thead>
            <tr>
              <th>Created</th>
              <th>By</th>
              <th class="number">Findings</th>
              <th>PDF</th>
              <td />
            </tr>
          </thead>
          <tbody>
            <tr v-for="report in reports" :key="report.id">
              <td><TimeText :time="report.createdAt" /></td>
              <td class="name">{{ report.createdBy }}</td>
              <td class="number">{{ formatCount(report.findings) }}</td>
              <td class="name">{{ report.pdf }}</td>
              <td class="number">
                <ElButton size="small" @click="bridge.showReport(report.id)">Show in folder</ElButton>
              </td>
            </tr>
          </tbody>
        </table>
      </section>
      <EmptyState
        v-else-if="reports"
        title="No report yet"
        advice="Decide on the open findings, then create one above."
      />
    </template>
  </ScreenFrame>
</template>
