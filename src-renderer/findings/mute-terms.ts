import type { Period } from '#shared/events.ts'
import { DAYS_WITHOUT_APPROVER } from '#shared/findings.ts'
import { status } from '../state/workspace.ts'

export const LONGEST_UNAPPROVED = DAYS_WITHOUT_APPROVER * 86_400_000

export const needsApprover = ({ from, until }: Period): boolean =>
  until - from > LONGEST_UNAPPROVED && status.value?.person?.role !== 'approver'

export const isComplete = (period: Period): boolean => period.from < period.until && !needsApprover(period)

export const wholeMinute = (time: number): number => Math.floor(time / 60_000) * 60_000
