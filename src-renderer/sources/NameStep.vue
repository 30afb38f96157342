<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus'
import { computed, ref } from 'vue'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import TextField from '../components/TextField.vue'
import { useAction } from '../state/use-action.ts'
import type { Candidate } from './candidate.ts'
import SignerPanel from './SignerPanel.vue'

const props = defineProps<{ candidate: Candidate }>()
const emit = defineEmits<{ back: []; added: []; trusted: [] }>()

const reception = computed(() => props.candidate.preview.reception)
const signer = reception.value?.signer
const name = ref(
  signer ? `${signer.vendor} ${signer.product}` : lastPart(props.candidate.file.path).replace(/\.\w+(\.gz)?$/i, '')
)
const acceptUnsigned = ref(false)
const acceptOlder = ref(false)
const isWelcome = computed(() =>
  reception.value
    ? reception.value.trust === 'trusted' && (acceptOlder.value || !reception.value.change?.isOlder)
    : acceptUnsigned.value
)
const { run, busy, failure } = useAction()

async function add(): Promise<void> {
  const said = { name: name.value, acceptUnsigned: acceptUnsigned.value, acceptOlder: acceptOlder.value }
  if (await run('sources.add', { ...props.candidate.file, ...said }, 'Adding the source')) emit('added')
}
</script>

<template>
  <form class="stack" @submit.prevent="add">
    <SignerPanel
      v-if="reception"
      v-model:accept-older="acceptOlder"
      :reception="reception"
      @trusted="$emit('trusted')"
    />
    <div v-else>
      <h2>This file is not signed</h2>
      <p class="caution">
        ▲ Nothing shows who made it, or that it is unaltered. It will be marked as unsigned everywhere, reports
        included.
      </p>
      <ElCheckbox v-model="acceptUnsigned">Accept it as unsigned</ElCheckbox>
    </div>
    <TextField v-if="!reception?.change" v-model="name" label="Source name" />
    <p class="muted">Every link transferred from it carries its name. Adding a source changes no baseline.</p>
    <FailureNote :failure="failure" />
    <div class="row">
      <ElButton type="primary" native-type="submit" :loading="busy" :disabled="!isWelcome || !name.trim()">
        {{ reception?.change ? 'Replace the source' : 'Add the source' }}
      </ElButton>
      <ElButton :disabled="busy" @click="$emit('back')">Back</ElButton>
    </div>
  </form>
</template>

<style scoped>
.field {
  max-width: 420px;
}
</style>
