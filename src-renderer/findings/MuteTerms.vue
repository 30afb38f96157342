<script setup lang="ts">
import { computed } from 'vue'
import { muteTitle } from '#shared/finding-wording.ts'
import TimeText from '../components/TimeText.vue'
import { useQuery } from '../state/use-query.ts'

const props = defineProps<{ id: number }>()

const mutes = useQuery('mutes.list', () => ({}))
const mute = computed(() => mutes.value?.find(({ id }) => id === props.id))
</script>

<template>
  <p v-if="mute" class="muted small">
    {{ muteTitle(mute) }}, until <TimeText :time="mute.period.until" /><template v-if="mute.approver"
      >, approved by {{ mute.approver }}</template
    >.
  </p>
</template>
