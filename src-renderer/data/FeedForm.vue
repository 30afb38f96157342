<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus'
import { computed, ref, shallowRef } from 'vue'
import { clockOf, formatOffset, OFFSET_ADVICE, parseOffset, type Clock, type Feed } from '#shared/feeds.ts'
import FailureNote from '../components/FailureNote.vue'
import TextField from '../components/TextField.vue'
import TimeFields from '../components/TimeFields.vue'
import { checkNewEvents } from '../state/check.ts'
import { useAction } from '../state/use-action.ts'

const props = defineProps<{ feed: Feed }>()
const emit = defineEmits<{ done: [] }>()

const name = ref(props.feed.name)
const times = shallowRef<Clock>(props.feed.clock)
const typedOffset = ref(formatOffset(props.feed.clock.clockOffset ?? 0))
const offset = computed(() => parseOffset(typedOffset.value))
const reread = ref(true)
const { run, busy, failure } = useAction()

async function save(): Promise<void> {
  if (offset.value === null) return
  const clock = clockOf({ ...times.value, clockOffset: offset.value })
  const change = { id: props.feed.id, name: name.value, clock, reread: reread.value }
  const again = await run('feeds.change', change, `Changing ${name.value}`)
  if (!again) return
  emit('done')
  if (again.length) await checkNewEvents()
}
</script>

<template>
  <form class="stack" aria-label="Change the feed" @submit.prevent="save">
    <div class="fields">
      <TextField v-model="name" label="Name" />
      <TimeFields v-model="times" without-year />
      <TextField v-model="typedOffset" label="Clock offset" hint="+1h or -90s" />
    </div>
    <p class="small" :class="{ muted: offset !== null }">{{ OFFSET_ADVICE }} A clock that runs fast needs a minus.</p>
    <FailureNote :failure="failure" />
    <div class="fields">
      <ElCheckbox v-model="reread" class="grow">Also read its imported files again in this way</ElCheckbox>
      <div class="row">
        <ElButton @click="emit('done')">Close</ElButton>
        <ElButton type="primary" native-type="submit" :loading="busy" :disabled="offset === null || !name.trim()">
          Save
        </ElButton>
      </div>
    </div>
  </form>
</template>

<style scoped>
.fields {
  display: flex;
  flex-wrap: wrap;
  align-items: end;
  gap: 12px;
}
.fields > :deep(.field) {
  min-width: 200px;
}
</style>
