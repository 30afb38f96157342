<script setup lang="ts">
import type { Method } from '#shared/api.ts'
import RoleButton from './RoleButton.vue'
import TextField from './TextField.vue'

defineProps<{ method: Method; ready: boolean; busy: boolean }>()
const reason = defineModel<string>('reason', { required: true })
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
    <RoleButton
      :method="method"
      type="primary"
      native-type="submit"
      :loading="busy"
      :disabled="!ready || !reason.trim()"
    >
      <slot />
    </RoleButton>
  </div>
</template>
