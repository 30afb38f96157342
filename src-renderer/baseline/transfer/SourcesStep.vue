<script setup lang="ts">
import { ElButton, ElCheckbox, ElCheckboxGroup } from 'element-plus'
import { markedName } from '#shared/packages.ts'
import type { RankedSource } from '#shared/workspace.ts'
import SourceFit from '../../sources/SourceFit.vue'
import { goTo } from '../../state/navigation.ts'

defineProps<{ sources: RankedSource[]; busy: boolean }>()
defineEmits<{ back: []; next: [] }>()
const chosen = defineModel<number[]>({ required: true })
</script>

<template>
  <div>
    <h2>Which sources should complete it?</h2>
    <p class="muted">
      The most helpful comes first, and those that help are ticked. The figures are estimates for each source alone.
    </p>
  </div>
  <ElCheckboxGroup v-if="sources.length" v-model="chosen" :disabled="busy" aria-label="Sources" class="sources">
    <ElCheckbox v-for="{ id, name, signer, summary } in sources" :key="id" :value="id">
      <strong class="name">{{ markedName({ name, signer }) }}</strong>
      <SourceFit :summary="summary" />
    </ElCheckbox>
  </ElCheckboxGroup>
  <p v-if="!chosen.length">
    With no source, the baseline holds only what this site has shown. Expect findings for routines that it has not seen.
  </p>
  <div class="row">
    <ElButton type="primary" :loading="busy" @click="$emit('next')">{{
      chosen.length ? 'Continue' : 'Learn without a source'
    }}</ElButton>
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
  font-weight: 400;
  white-space: normal;
}
.el-checkbox :deep(.el-checkbox__label) {
  padding-left: 14px;
  line-height: 1.5;
}
</style>
