<script setup lang="ts">
import { counted } from '#shared/format.ts'
import { invariantsInWords, signalTransferInWords } from '#shared/signal-wording.ts'
import type { Proposal } from '#shared/workspace.ts'
import TimeSpan from '../components/TimeSpan.vue'

defineProps<{ of: Pick<Proposal, 'period' | 'sources' | 'review' | 'transfer'> }>()
</script>

<template>
  <p class="muted name">
    Learned from <TimeSpan v-bind="of.period" />,
    {{ of.sources.length ? `completed from ${of.sources.join(', ')}` : 'with no source' }}.
  </p>
  <p v-if="of.transfer.signals" class="muted">
    {{ invariantsInWords(of.transfer.signals) }}
    <template v-if="of.sources.length">{{ signalTransferInWords(of.transfer.signals) }}</template>
  </p>
  <p v-if="of.review?.withheldLinks">It leaves out {{ counted(of.review.withheldLinks, 'link') }} of incidents.</p>
  <p v-if="of.review?.learnedFindings">
    <strong>Its period holds {{ counted(of.review.learnedFindings, 'open or dismissed finding') }},</strong> whose links
    it learns as normal.
  </p>
</template>
