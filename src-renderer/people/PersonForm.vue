<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed, ref } from 'vue'
import type { Role } from '#shared/people.ts'
import FailureNote from '../components/FailureNote.vue'
import SelectBox from '../components/SelectBox.vue'
import TextField from '../components/TextField.vue'
import { useAction } from '../state/use-action.ts'
import NewPassphrase from './NewPassphrase.vue'
import { ROLE_WORDS, type PersonJob } from './person-jobs.ts'
import SecretField from './SecretField.vue'

const props = defineProps<{ job: PersonJob }>()
const emit = defineEmits<{ done: [notice: string] }>()

const name = ref(props.job.name)
const role = ref<Role>('operator')
const current = ref('')
const passphrase = ref('')
const { run, busy, failure } = useAction()

const FORMS = {
  add: {
    title: 'Add a person',
    notice: 'was added',
    send: () => run('people.add', { name: name.value, role: role.value, passphrase: passphrase.value })
  },
  reset: {
    title: `Reset the passphrase of ${props.job.name}`,
    notice: 'has a new passphrase',
    send: () => run('people.resetPassphrase', { name: name.value, passphrase: passphrase.value })
  },
  own: {
    title: 'Change your passphrase',
    notice: 'has a new passphrase',
    send: () => run('people.changePassphrase', { current: current.value, passphrase: passphrase.value })
  }
}
const form = computed(() => FORMS[props.job.kind])

async function submit(): Promise<void> {
  if ((await form.value.send()) !== undefined) emit('done', `${name.value} ${form.value.notice}.`)
}
</script>

<template>
  <form class="stack" :aria-label="form.title" @submit.prevent="submit">
    <h3 class="name">{{ form.title }}</h3>
    <div v-if="job.kind === 'add'" class="row fields">
      <TextField v-model="name" label="Name" class="grow" />
      <div class="field"><span>Role</span><SelectBox v-model="role" label="Role" :words="ROLE_WORDS" /></div>
    </div>
    <SecretField v-if="job.kind === 'own'" v-model="current" label="Current passphrase" />
    <p v-else class="muted">Let them type the passphrase, so that nobody else knows it.</p>
    <NewPassphrase v-model="passphrase" />
    <FailureNote :failure="failure" />
    <div class="row">
      <ElButton type="primary" native-type="submit" :loading="busy" :disabled="!name.trim() || !passphrase"
        >Save</ElButton
      >
      <ElButton @click="emit('done', '')">Cancel</ElButton>
    </div>
  </form>
</template>

<style scoped>
form {
  max-width: 560px;
}
</style>
