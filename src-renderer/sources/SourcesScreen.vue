<script setup lang="ts">
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import { formatCount } from '#shared/format.ts'
import { labelInWords } from '#shared/packages.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import FailureNote from '../components/FailureNote.vue'
import RoleButton from '../components/RoleButton.vue'
import ScreenFrame from '../components/ScreenFrame.vue'
import TimeText from '../components/TimeText.vue'
import { goTo } from '../state/navigation.ts'
import { useAction } from '../state/use-action.ts'
import { useQuery } from '../state/use-query.ts'
import KeyList from './KeyList.vue'
import PackageWizard from './PackageWizard.vue'
import SourceWizard from './SourceWizard.vue'

defineProps<{ status: WorkspaceStatus }>()

const sources = useQuery('sources.list', () => ({}))
const adding = ref(false)
const packing = ref(false)
const toRemove = ref<number>()
const { run, failure } = useAction()

async function remove(id: number): Promise<void> {
  await run('sources.remove', { id })
  toRemove.value = undefined
}
</script>

<template>
  <ScreenFrame title="Sources" purpose="Mature networks from a vendor's plants, which complete this site's young one.">
    <template v-if="!adding && !packing" #actions>
      <RoleButton v-if="status.baseline" method="vendor.pack" quiet @click="packing = true">Make a package</RoleButton>
      <RoleButton v-if="sources?.length" method="sources.add" quiet @click="adding = true">Add a source</RoleButton>
      <ElButton v-if="sources?.length && !status.baseline" type="primary" @click="goTo('Baseline')"
        >Next: Build the baseline</ElButton
      >
    </template>
    <FailureNote :failure="failure" />
    <SourceWizard v-if="adding" @close="adding = false" />
    <PackageWizard v-else-if="packing && status.baseline" :baseline="status.baseline" @close="packing = false" />
    <section v-else-if="sources?.length" class="panel">
      <table>
        <thead>
          <tr>
            <th>Source</th>
            <th>Signed as</th>
            <th class="number">Entities</th>
            <th class="number">Links</th>
            <th class="number">Days with data</th>
            <th>Added</th>
            <td />
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ id, name, file, addedAt, addedBy, network, signer, revoked } in sources" :key="id">
            <td>
              <strong class="name">{{ name }}</strong>
              <p class="muted small name">{{ file }}</p>
            </td>
            <td v-if="signer" class="name">
              {{ labelInWords(signer) }}
              <p v-if="revoked" class="caution small">▲ Its key is revoked</p>
              <p v-else-if="signer.notes" class="muted small">{{ signer.notes }}</p>
            </td>
            <td v-else class="name">
              <span class="caution">▲ Unsigned</span>
              <p class="muted small">Accepted by {{ addedBy }}</p>
            </td>
            <td class="number">{{ formatCount(network.entities) }}</td>
            <td class="number">{{ formatCount(network.links) }}</td>
            <td class="number">{{ network.daysSeen ? formatCount(network.daysSeen) : 'Not stated' }}</td>
            <td><TimeText :time="addedAt" /></td>
            <td class="number">
              <RoleButton
                method="sources.remove"
                quiet
                size="small"
                @click="toRemove = toRemove === id ? undefined : id"
              >
                {{ toRemove === id ? 'Keep' : 'Remove' }}
              </RoleButton>
              <ElButton v-if="toRemove === id" size="small" type="primary" class="confirm" @click="remove(id)">
                Remove this source
              </ElButton>
            </td>
          </tr>
        </tbody>
      </table>
    </section>
    <EmptyState
      v-else-if="sources"
      title="No source yet"
      advice="Ask your vendor for a signed package, or use a long log from a similar plant. Without one, weekly and rare routines show up as findings until this site has seen them."
    >
      <RoleButton method="sources.add" quiet type="primary" @click="adding = true">Add a source</RoleButton>
      <ElButton @click="goTo('Baseline')">Go on without one</ElButton>
    </EmptyState>
    <KeyList v-if="!adding && !packing" />
  </ScreenFrame>
</template>

<style scoped>
.el-button.confirm {
  margin-left: 8px;
}
</style>
