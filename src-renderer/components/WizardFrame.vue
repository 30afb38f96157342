<script setup lang="ts">
import { Check } from '@element-plus/icons-vue'
import { useTemplateRef, watch } from 'vue'

const props = defineProps<{ steps: readonly string[]; current: string }>()

// The button that had the focus leaves with its step.
const frame = useTemplateRef('frame')
watch(
  () => props.current,
  () => frame.value?.focus({ preventScroll: true })
)
</script>

<template>
  <section ref="frame" class="panel stack" tabindex="-1" :aria-label="current">
    <ol class="row">
      <li v-for="(step, index) in steps" :key="step" class="row" :aria-current="step === current ? 'step' : undefined">
        <span class="mark">
          <Check v-if="index < steps.indexOf(current)" aria-hidden="true" />
          <template v-else>{{ index + 1 }}</template>
        </span>
        {{ step }}
      </li>
    </ol>
    <slot />
  </section>
</template>

<style scoped>
ol {
  padding-bottom: 14px;
  border-bottom: 1px solid var(--line);
}
li {
  gap: 8px;
  color: var(--muted);
}
li:not(:last-child)::after {
  content: '';
  width: 32px;
  border-top: 1px solid var(--edge);
}
.mark {
  display: grid;
  place-items: center;
  width: 22px;
  height: 22px;
  border: 1px solid var(--edge);
  border-radius: 50%;
  font-size: 12px;
}
.mark svg {
  width: 12px;
}
[aria-current] {
  color: var(--text);
  font-weight: 600;
}
[aria-current] .mark {
  border-color: var(--strong);
  background: var(--strong);
  color: var(--panel);
}
</style>
