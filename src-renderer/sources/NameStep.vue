<script setup lang="ts">
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import TextField from '../components/TextField.vue'
import { useAction } from '../state/use-action.ts'
import type { Candidate } from './candidate.ts'

const props = defineProps<{ candidate: Candidate }>()
const emit = defineEmits<{ back: []; added: [] }>()

const name = ref(lastPart(props.candidate.file.path).replace(/\.\w+(\.gz)?$/i, ''))
const { run, busy, failure } = useAction()

async function add(): Promise<void> {
  if (await run('sources.add', { ...props.candidate.file, name: name.value }, 'Adding the source')) emit('added')
}
</script>

<template>
  <form class="stack" @submit.prevent="add">
    <div>
      <h2>What should it be called?</h2>
      <p class="muted">Every link transferred from it carries this name. Adding a source changes no baseline.</p>
    </div>
    <TextField v-model="name" label="Source name" />
    <FailureNote :failure="failure" />
    <div class="row">
      <ElButton type="primary" native-type="submit" :loading="busy" :disabled="!name.trim()">Add the source</ElButton>
      <ElButton :disabled="busy" @click="$emit('back')">Back</ElButton>
    </div>
  </form>
</template>

<style scoped>
.field {
  max-width: 420px;
}
</style>
