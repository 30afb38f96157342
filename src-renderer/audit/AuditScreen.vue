<script setup lang="ts">
import { ref } from 'vue'
import PageTurner from '../components/PageTurner.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import TimeText from '../components/TimeText.vue'
import VerifyPanel from '../reports/VerifyPanel.vue'
import { useQuery } from '../state/use-query.ts'

// The shell offers every screen the status, which this one has no use for.
defineOptions({ inheritAttrs: false })

const PAGE_SIZE = 50
const offset = ref(0)
const page = useQuery('audit.list', () => ({ offset: offset.value, limit: PAGE_SIZE }))
</script>

<template>
  <ScreenFrame title="Audit log" purpose="What was done in this workspace, newest first.">
    <VerifyPanel own />
    <section v-if="page" class="panel stack">
      <table aria-label="Audit log" tabindex="0">
        <thead>
          <tr>
            <th class="number">No.</th>
            <th>Time</th>
            <th>Person</th>
            <th>Action</th>
            <th>Result</th>
            <th>Detail</th>
            <th>Through</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="entry in page.items" :key="entry.id">
            <td class="number muted">{{ entry.id }}</td>
            <td><TimeText :time="entry.at" /></td>
            <td class="name person">{{ entry.person }}</td>
            <td class="action">{{ entry.category }}: {{ entry.type }}</td>
            <td :class="entry.result">{{ entry.result }}</td>
            <td class="name">{{ entry.detail }}</td>
            <td class="muted">{{ entry.source }}</td>
          </tr>
        </tbody>
      </table>
      <PageTurner v-model="offset" :total="page.total" :size="PAGE_SIZE" />
    </section>
  </ScreenFrame>
</template>

<style scoped>
.person {
  min-width: 110px;
}
.action {
  white-space: nowrap;
}
.failed {
  color: var(--critical);
  font-weight: 600;
}
</style>
