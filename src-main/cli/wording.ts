// How results read in a terminal.
import { describeProblem, type Problem } from '#shared/errors.ts'
import type { Period, Receipt } from '#shared/events.ts'
import { SEVERITIES, type Finding } from '#shared/findings.ts'
import { counted, formatCount, formatTime } from '#shared/format.ts'
import { remarksOn } from '#shared/receipt-wording.ts'
import { invariantsInWords, signalTransferInWords } from '#shared/signal-wording.ts'
import type { TransferSummary } from '#shared/transfer.ts'
import { heldInWords, matchesInWords, maturityInWords, prospectsInWords } from '#shared/transfer-wording.ts'
import type { Fate } from '#shared/workspace.ts'
import { warn } from './terminal.ts'

type Skips = Pick<Receipt, 'records' | 'used' | 'skipped' | 'firstSkipped'>

const skipReasons = ({ skipped, firstSkipped }: Skips): string[] =>
  Object.entries(skipped).map(
    ([reason, count]) =>
      `${formatCount(count)} ${reason}${reason in firstSkipped ? ` (first at ${firstSkipped[reason]})` : ''}`
  )

export function warnOfSkipped(file: string, receipt: Skips): void {
  const skipped = receipt.records - receipt.used
  if (skipped)
    warn(
      `${file}: skipped ${formatCount(skipped)} of ${counted(receipt.records, 'record')}: ${skipReasons(receipt).join(', ')}.`
    )
}

export const warnOfRefused = (problem: Problem): void => warn(`Not read: ${describeProblem(problem)}`)

export const receiptRows = (receipt: Receipt): string[][] => [
  ['Format', receipt.format],
  ['Kind', receipt.kind],
  ['Records', formatCount(receipt.records)],
  ['Used', formatCount(receipt.used)],
  ['Skipped', skipReasons(receipt).join(', ') || '0'],
  ['First', receipt.first ?? 'no times'],
  ['Last', receipt.last ?? 'no times'],
  ...(receipt.assumedZone ? [['Zone', `times without one were read in ${receipt.assumedZone}`]] : []),
  ...remarksOn(receipt, 'UTC'),
  ...(receipt.kind === 'signals'
    ? []
    : [
        ['Entities', formatCount(receipt.entities)],
        ['Links', formatCount(receipt.links)]
      ]),
  ...(receipt.signals ? [['Signals', formatCount(receipt.signals)]] : [])
]

export const sizeOf = ({ entities, links }: { entities: number; links: number }): string =>
  `${counted(entities, 'entity', 'entities')} and ${counted(links, 'link')}`

export const spanOf = ({ from, until }: Period, timeZone: string): string =>
  `${formatTime(from, timeZone)} until ${formatTime(until, timeZone)}`

export const transferOf = ({ observedLinks, addedLinks, leftBehind, signals }: TransferSummary): string =>
  signals && !observedLinks
    ? `${counted(signals.signals, 'signal')} and no events`
    : `${counted(observedLinks, 'link')} observed, ${formatCount(addedLinks)} transferred, ${formatCount(leftBehind)} left behind`

export const transferDetails = ({
  fits,
  maturity,
  heldLinks,
  prospects,
  observedLinks,
  signals
}: TransferSummary): string[] => [
  ...(observedLinks ? fits.map(matchesInWords) : []),
  ...(observedLinks && prospects && fits.length ? [prospectsInWords(prospects)] : []),
  ...(observedLinks && maturity ? [maturityInWords(maturity)] : []),
  ...(signals ? [invariantsInWords(signals)] : []),
  ...(signals && fits.length ? [signalTransferInWords(signals)] : []),
  ...(heldLinks ? [heldInWords(heldLinks)] : [])
]

export function warnOfIncomplete(file: string, rows: number): void {
  if (rows) warn(`${file}: skipped ${counted(rows, 'row')} with only one name.`)
}

export function findingsBySeverity(findings: Pick<Finding, 'severity'>[]): string {
  const counts = SEVERITIES.map(
    (severity) => [findings.filter((finding) => finding.severity === severity).length, severity] as const
  )
  const parts = counts.filter(([count]) => count).map(([count, severity]) => `${formatCount(count)} ${severity}`)
  return counted(findings.length, 'finding') + (parts.length ? ` (${parts.join(', ')})` : '')
}

export const fatesInWords = ({ confirmed, waiting, overdue }: Record<Fate, number>): string =>
  `Transferred links: ${formatCount(confirmed)} confirmed by this site, ${formatCount(waiting)} waiting, ${formatCount(overdue)} overdue.`
