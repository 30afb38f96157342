<script setup lang="ts">
import { counted } from '#shared/format.ts'
import type { Headline } from './use-finding-list.ts'
import { VERDICT_WORDS } from './verdicts.ts'

defineProps<{ finding: Headline }>()
</script>

<template>
  <span v-if="finding.awaitingApproval" class="tag">Awaiting approval</span>
  <span v-else-if="finding.decision" class="tag">{{ VERDICT_WORDS[finding.decision.verdict].decided }}</span>
  <span v-else-if="!finding.queued" class="tag">Under the threshold</span>
  <span v-if="finding.occasions > 1" class="muted">{{ counted(finding.occasions, 'occasion') }}</span>
</template>
