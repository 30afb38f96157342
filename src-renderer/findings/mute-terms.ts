import type { Period } from '#shared/events.ts'
import { DAYS_WITHOUT_APPROVER } from '#shared/findings.ts'

export const LONGEST_UNAPPROVED = DAYS_WITHOUT_APPROVER * 86_400_000

export const needsApprover = ({ from, until }: Period): boolean => until - from > LONGEST_UNAPPROVED

export const isComplete = (period: Period, approver: string): boolean =>
  period.from < period.until && (!needsApprover(period) || approver.trim() !== '')

/** A name that was typed before the period was shortened is not sent. */
export const approverFor = (period: Period, approver: string): string | undefined =>
  needsApprover(period) ? approver : undefined

export const wholeMinute = (time: number): number => Math.floor(time / 60_000) * 60_000
