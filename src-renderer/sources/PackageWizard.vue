<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus'
import { computed, reactive, ref, shallowRef } from 'vue'
import type { Replies } from '#shared/api.ts'
import { formatFingerprint } from '#shared/fingerprint.ts'
import { LEAST_KEY_PASSPHRASE } from '#shared/packages.ts'
import FailureNote from '../components/FailureNote.vue'
import { lastPart } from '../components/names.ts'
import TextField from '../components/TextField.vue'
import WizardFrame from '../components/WizardFrame.vue'
import SecretField from '../people/SecretField.vue'
import { bridge } from '../state/bridge.ts'
import { useAction } from '../state/use-action.ts'
import LeavingNames from './LeavingNames.vue'

const props = defineProps<{ baseline: number }>()
defineEmits<{ close: [] }>()

const STEPS = ['Key', 'See what leaves', 'Label and sign', 'Hand over'] as const
const step = ref<(typeof STEPS)[number]>('Key')
const key = reactive({ path: '', passphrase: '', again: '', isNew: false })
const choices = reactive({ anonymise: true, hide: '', keep: '' })
const label = reactive({ vendor: '', product: '', version: '', notes: '' })
const leaving = shallowRef<Replies['vendor.preview']>()
const previewed = ref('')
const savedAs = ref('')
const { run, busy, failure } = useAction()

const wordsIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean)
const packing = computed(() => ({
  baseline: props.baseline,
  keyPath: key.path,
  passphrase: key.passphrase,
  anonymise: choices.anonymise,
  hide: wordsIn(choices.hide),
  keep: wordsIn(choices.keep)
}))
/** Nothing is signed that was not shown. */
const isShown = computed(() => previewed.value === JSON.stringify(packing.value))

async function preview(): Promise<void> {
  const request = packing.value
  const reply = await run('vendor.preview', request, 'Anonymising')
  if (!reply) return
  leaving.value = reply
  previewed.value = JSON.stringify(request)
  step.value = 'See what leaves'
}

async function useKey(): Promise<void> {
  const [path] = await bridge.choose(key.isNew ? 'vendor-key-export' : 'vendor-key')
  if (!path || (key.isNew && !(await run('vendor.makeKey', { path, passphrase: key.passphrase })))) return
  Object.assign(key, { path, isNew: false })
  await preview()
}

async function sign(): Promise<void> {
  const [path] = await bridge.choose('package-export')
  if (!path || (await run('vendor.pack', { path, ...packing.value, ...label }, 'Signing the package')) === undefined)
    return
  savedAs.value = path
  key.passphrase = key.again = ''
  step.value = 'Hand over'
}
</script>

<template>
  <WizardFrame :steps="STEPS" :current="step">
    <template v-if="step === 'Key' || !leaving">
      <div>
        <h2>Which key signs baseline {{ baseline }}?</h2>
        <p class="muted">
          Use one key for every version: sites trust it once, and the made-up names come from it. Keep its file secret,
          and keep a copy.
        </p>
      </div>
      <ElCheckbox v-model="key.isNew"
        >Make a new key, with a passphrase of {{ LEAST_KEY_PASSPHRASE }} characters or more</ElCheckbox
      >
      <div class="row fields">
        <SecretField v-model="key.passphrase" label="Key passphrase" />
        <SecretField v-if="key.isNew" v-model="key.again" label="The same again" />
      </div>
      <FailureNote :failure="failure" />
      <div class="row">
        <ElButton
          type="primary"
          :loading="busy"
          :disabled="!key.passphrase || (key.isNew && key.again !== key.passphrase)"
          @click="useKey"
        >
          {{ key.isNew ? 'Save the new key' : 'Choose the key file' }}
        </ElButton>
        <ElButton :disabled="busy" @click="$emit('close')">Back to sources</ElButton>
      </div>
    </template>
    <template v-else-if="step === 'See what leaves'">
      <LeavingNames :leaving="leaving" />
      <div class="row fields">
        <ElCheckbox v-model="choices.anonymise">Anonymise</ElCheckbox>
        <template v-if="choices.anonymise">
          <TextField
            v-model="choices.hide"
            label="Words to hide too"
            hint="Such as the plant's name"
            :max-length="2000"
            class="grow"
          />
          <TextField
            v-model="choices.keep"
            label="Words of tags and paths that may leave"
            :max-length="2000"
            class="grow"
          />
        </template>
        <p v-else class="caution">▲ The names of people, hosts, addresses and paths leave as they are.</p>
      </div>
      <FailureNote :failure="failure" />
      <div class="row">
        <ElButton type="primary" :loading="busy" @click="isShown ? (step = 'Label and sign') : preview()">
          {{ isShown ? 'Continue' : 'Show what leaves now' }}
        </ElButton>
        <ElButton :disabled="busy" @click="step = 'Key'">Back</ElButton>
      </div>
    </template>
    <form v-else-if="step === 'Label and sign'" class="stack" @submit.prevent="sign">
      <div>
        <h2>What is it the network of?</h2>
        <p class="muted">These words leave as you type them. A later version needs the same vendor and product.</p>
      </div>
      <div class="row fields">
        <TextField v-model="label.vendor" label="Vendor" class="grow" />
        <TextField v-model="label.product" label="Product" class="grow" />
        <TextField v-model="label.version" label="Version" hint="Such as 2.1" />
      </div>
      <TextField v-model="label.notes" label="Notes" :max-length="2000" />
      <FailureNote :failure="failure" />
      <div class="row">
        <ElButton
          type="primary"
          native-type="submit"
          :loading="busy"
          :disabled="!label.vendor.trim() || !label.product.trim() || !label.version.trim()"
        >
          Sign and save
        </ElButton>
        <ElButton :disabled="busy" @click="step = 'See what leaves'">Back</ElButton>
      </div>
    </form>
    <template v-else>
      <div role="status">
        <h2 class="name">Saved {{ lastPart(savedAs) }}</h2>
        <p class="muted">Tell each site this fingerprint by another way than the package goes, such as by telephone.</p>
      </div>
      <code>{{ formatFingerprint(leaving.fingerprint) }}</code>
      <div class="row"><ElButton type="primary" @click="$emit('close')">Done</ElButton></div>
    </template>
  </WizardFrame>
</template>
