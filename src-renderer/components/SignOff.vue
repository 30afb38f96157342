<script setup lang="ts">
import { ElButton } from 'element-plus'
import TextField from './TextField.vue'

defineProps<{ ready: boolean; busy: boolean }>()
const reason = defineModel<string>('reason', { required: true })
const person = defineModel<string>('person', { required: true })
</script>

<template>
  <div class="row fields">
    <TextField
      v-model="reason"
      label="Reason"
      hint="What you checked, for the auditor"
      :max-length="2000"
      class="grow reason"
    />
    <TextField v-model="person" label="Your name" class="person" />
    <ElButton
      type="primary"
      native-type="submit"
      :loading="busy"
      :disabled="!ready || !reason.trim() || !person.trim()"
    >
      <slot />
    </ElButton>
  </div>
</template>

<style scoped>
.person {
  min-width: 170px;
}
</style>
