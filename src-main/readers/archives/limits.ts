// How much one folder or archive may hold.
import { InputError } from '#shared/errors.ts'
import { formatCount } from '#shared/format.ts'

export const MOST_NESTING = 8
export const MOST_FILES = 100_000

/** Logs unpack to 5 to 100 times their size, and one repeated byte to 1,000 times. */
const MOST_EXPANSION = 500
const ALWAYS_ALLOWED_BYTES = 256 * 2 ** 20

/** It ends the whole archive, however deep within it the limit is passed. */
export class LimitError extends InputError {}

const beyond = (file: string, cause: string): LimitError =>
  new LimitError({ file, cause, remedy: 'If it truly holds logs, unpack it and choose them a part at a time.' })

export function checkExpansion(file: string, packed: number, unpacked: number): void {
  if (unpacked > ALWAYS_ALLOWED_BYTES && unpacked > MOST_EXPANSION * packed)
    throw beyond(file, `It unpacks to more than the limit of ${MOST_EXPANSION} times its size.`)
}

export function checkFileCount(file: string, files: number): void {
  if (files > MOST_FILES) throw beyond(file, `It holds more than the limit of ${formatCount(MOST_FILES)} files.`)
}

export function checkNesting(file: string, depth: number): void {
  if (depth > MOST_NESTING) throw beyond(file, `Its archives are nested deeper than the limit of ${MOST_NESTING}.`)
}
