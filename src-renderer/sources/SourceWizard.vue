<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import WizardFrame from '../components/WizardFrame.vue'
import type { Candidate } from './candidate.ts'
import ContentsStep from './ContentsStep.vue'
import FileStep from './FileStep.vue'
import NameStep from './NameStep.vue'

defineEmits<{ close: [] }>()

const STEPS = ['Choose a file', 'See what it holds', 'Trust and add'] as const
const step = ref<(typeof STEPS)[number]>('Choose a file')
const candidate = shallowRef<Candidate>()

function show(read: Candidate): void {
  candidate.value = read
  step.value = 'See what it holds'
}

function markTrusted(): void {
  const { file, preview } = candidate.value!
  candidate.value = { file, preview: { ...preview, reception: { ...preview.reception!, trust: 'trusted' } } }
}
</script>

<template>
  <WizardFrame :steps="STEPS" :current="step">
    <FileStep v-if="step === 'Choose a file' || !candidate" @read="show" @back="$emit('close')" />
    <ContentsStep
      v-else-if="step === 'See what it holds'"
      :candidate="candidate"
      @back="step = 'Choose a file'"
      @next="step = 'Trust and add'"
    />
    <NameStep
      v-else
      :candidate="candidate"
      @back="step = 'See what it holds'"
      @added="$emit('close')"
      @trusted="markTrusted"
    />
  </WizardFrame>
</template>
