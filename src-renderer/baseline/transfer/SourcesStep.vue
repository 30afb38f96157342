<script setup lang="ts">
import { ElButton, ElCheckbox, ElCheckboxGroup } from 'element-plus'
import { computed, ref } from 'vue'
import { counted } from '#shared/format.ts'
import type { Source } from '#shared/workspace.ts'
import { goTo } from '../../state/navigation.ts'

const props = defineProps<{ sources: Source[]; busy: boolean }>()
defineEmits<{ back: []; run: [ids: number[]] }>()

// Kept as those left out, so that a source added or removed meanwhile needs no care.
const leftOut = ref<number[]>([])
const allBut = (ids: number[]): number[] => props.sources.map(({ id }) => id).filter((id) => !ids.includes(id))
const chosen = computed({ get: () => allBut(leftOut.value), set: (ids) => (leftOut.value = allBut(ids)) })
</script>

<template>
  <div>
    <h2>Which sources should complete it?</h2>
    <p class="muted">
      Plumbline takes from a source only what fits this site, and marks each such link as transferred.
    </p>
  </div>
  <ElCheckboxGroup v-if="sources.length" v-model="chosen" :disabled="busy" aria-label="Sources" class="sources">
    <ElCheckbox v-for="{ id, name, network } in sources" :key="id" :value="id">
      <strong class="name">{{ name }}</strong>
      <span class="muted">
        · {{ counted(network.entities, 'entity', 'entities') }}, {{ counted(network.links, 'link') }}</span
      >
    </ElCheckbox>
  </ElCheckboxGroup>
  <p v-if="!chosen.length">
    With no source, the baseline holds only what this site has shown. Expect findings for routines that it has not seen.
  </p>
  <div class="row">
    <ElButton type="primary" :loading="busy" @click="$emit('run', [...chosen])">
      {{ chosen.length ? 'Run the transfer' : 'Learn without a source' }}
    </ElButton>
    <ElButton v-if="!sources.length" :disabled="busy" @click="goTo('Sources')">Go to Sources</ElButton>
    <ElButton :disabled="busy" @click="$emit('back')">Back</ElButton>
  </div>
</template>

<style scoped>
.sources {
  display: grid;
  gap: 8px;
}
.el-checkbox {
  height: auto;
  margin: 0;
  padding: 14px;
  border-radius: 8px;
  background: var(--shade);
  white-space: normal;
}
</style>
