<script setup lang="ts">
import { ElCheckbox } from 'element-plus'
import { computed, ref } from 'vue'
import { formatFingerprint } from '#shared/fingerprint.ts'
import {
  changedLinksInWords,
  changeInWords,
  labelInWords,
  olderInWords,
  trustInWords,
  type Reception
} from '#shared/packages.ts'
import FailureNote from '../components/FailureNote.vue'
import RoleButton from '../components/RoleButton.vue'
import { useAction } from '../state/use-action.ts'

const props = defineProps<{ reception: Reception }>()
const emit = defineEmits<{ trusted: [] }>()
const acceptOlder = defineModel<boolean>('acceptOlder', { required: true })

const signer = computed(() => props.reception.signer)
const change = computed(() => props.reception.change)
const compared = ref(false)
const { run, busy, failure } = useAction()

async function trust(): Promise<void> {
  const { fingerprint, vendor } = signer.value
  if (await run('keys.trust', { fingerprint, vendor })) emit('trusted')
}
</script>

<template>
  <section class="stack" aria-label="Signer">
    <div>
      <h2 class="name">Signed as {{ labelInWords(signer) }}</h2>
      <p v-if="signer.notes" class="muted name">{{ signer.notes }}</p>
      <p class="muted">
        It has not been altered since.
        {{ signer.anonymised ? "The vendor's own hosts and people have made-up names." : 'It is not anonymised.' }}
      </p>
    </div>
    <div>
      <h3>The key's fingerprint</h3>
      <code>{{ formatFingerprint(signer.fingerprint) }}</code>
      <p v-if="reception.trust === 'trusted'" role="status">{{ trustInWords(reception) }}</p>
      <p v-else class="caution name">▲ {{ trustInWords(reception) }}</p>
    </div>
    <div v-if="reception.trust !== 'trusted' && reception.trust !== 'revoked'" class="row">
      <ElCheckbox v-model="compared">The vendor has told me the same fingerprint</ElCheckbox>
      <RoleButton method="keys.trust" :disabled="!compared" :loading="busy" @click="trust">Trust this key</RoleButton>
    </div>
    <FailureNote :failure="failure" />
    <div v-if="change">
      <h3>What changes</h3>
      <p class="name">{{ changeInWords(change) }}</p>
      <ul v-if="change.addedLinks + change.removedLinks" class="small name" tabindex="0" aria-label="Changed links">
        <li v-for="(line, i) in changedLinksInWords(change)" :key="i">{{ line }}</li>
      </ul>
      <template v-if="change.isOlder">
        <p class="caution name">▲ {{ olderInWords(change) }}</p>
        <ElCheckbox v-model="acceptOlder">Go back to this version</ElCheckbox>
      </template>
    </div>
  </section>
</template>

<style scoped>
ul {
  max-height: 140px;
  margin-top: 6px;
  overflow: auto;
}
</style>
