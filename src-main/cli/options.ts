// The options that several commands share.
import { InvalidArgumentError, Option, type Command } from 'commander'
import { BACKEND_CHOICES } from '#shared/backends.ts'
import { OFFSET_ADVICE, parseOffset } from '#shared/feeds.ts'
import { BUDGETS } from '#shared/findings.ts'
import { isTimeZone } from '#shared/format.ts'
import { DEFAULT_TRANSFER_METHOD, TRANSFER_METHODS, type TransferMethod } from '#shared/transfer.ts'
import { DATE_ORDERS, LOG_YEARS } from '#shared/workspace.ts'

const LARGEST_NUMBER = 2 ** 31 - 1

export const NETWORK_OUT = 'the file to write: .plnet, .csv, .graphml, .gexf, .cyjs or .json'

export interface PeriodOptions {
  from?: string
  until?: string
}

export interface MethodOptions {
  method: TransferMethod
  seed?: number
}

export function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LARGEST_NUMBER) return Number(text)
  throw new InvalidArgumentError(`Give a whole number from 0 to ${LARGEST_NUMBER}.`)
}

export function budgetNumber(text: string): number {
  const budget = /^\d*\.?\d+$/.test(text) ? Number(text) : NaN
  if (budget >= BUDGETS.least && budget <= BUDGETS.most) return budget
  throw new InvalidArgumentError(`Give a number from ${BUDGETS.least} to ${BUDGETS.most}, such as 0.5 or 2.`)
}

export function zoneName(text: string): string {
  if (isTimeZone(text)) return text
  throw new InvalidArgumentError('Give a zone such as Europe/Oslo, America/Chicago or UTC.')
}

function offsetInSeconds(text: string): number {
  const seconds = parseOffset(text)
  if (seconds === null) throw new InvalidArgumentError(OFFSET_ADVICE)
  return seconds
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

/** For an option of which a second value would otherwise replace the first in silence. */
export function once(value: string, earlier?: string): string {
  if (earlier === undefined) return value
  throw new InvalidArgumentError('Give this option only once.')
}

export const withClockOptions = (command: Command, defaultZone: string): Command =>
  command
    .option('--time-zone <zone>', `the zone of times that name none (default: ${defaultZone})`, zoneName)
    .option('--clock-offset <time>', 'what to add to the times of a wrong clock, such as +1h or -90s', offsetInSeconds)
    .addOption(
      new Option('--date-order <order>', 'whether 03/04/2026 has the day or the month first').choices(DATE_ORDERS)
    )

function yearNumber(text: string): number {
  if (/^\d{4}$/.test(text) && Number(text) >= LOG_YEARS.first && Number(text) <= LOG_YEARS.last) return Number(text)
  throw new InvalidArgumentError(`Give a year from ${LOG_YEARS.first} to ${LOG_YEARS.last}.`)
}

export const withTimeOptions = (command: Command, defaultZone: string): Command =>
  withClockOptions(command, defaultZone).option(
    '--year <year>',
    'the year in which a log without years begins',
    yearNumber
  )

export const withPeriodOptions = (command: Command, events: string): Command =>
  command
    .option('--from <time>', `use only ${events} at or after this time, such as 2026-03-02T14:00`, once)
    .option('--until <time>', `use only ${events} before this time`, once)

export const backendOption = (): Option =>
  new Option('--backend <backend>', 'what the model computes on').choices(BACKEND_CHOICES)

export const withMethodOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--method <method>', 'how to transfer').choices(TRANSFER_METHODS).default(DEFAULT_TRANSFER_METHOD)
    )
    .option('--seed <number>', 'the seed of the random numbers', wholeNumber)
