// Results go to stdout; progress, warnings and errors to stderr.
import type { OnProgress } from '#shared/progress.ts'
import { formatShare } from '#shared/format.ts'
import { throttled } from '../app/progress.ts'

/** Names come from logs, and must not be able to steer the terminal. */
const harmless = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

let showsProgress = false

function writeLines(stream: NodeJS.WriteStream, lines: string[]): void {
  clearProgress()
  stream.write(lines.map((line) => `${harmless(line)}\n`).join(''))
}

export const print = (...lines: string[]): void => writeLines(process.stdout, lines)
export const warn = (...lines: string[]): void => writeLines(process.stderr, lines)
export const printJson = (value: unknown): void =>
  writeLines(process.stdout, JSON.stringify(value, null, 2).split('\n'))

/** Rows with their columns lined up. */
export function printTable(rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map((cell) => harmless(String(cell))))
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0))
  writeLines(
    process.stdout,
    cells.map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd()
    )
  )
}

export function clearProgress(): void {
  if (showsProgress) process.stderr.write('\r\x1b[K')
  showsProgress = false
}

export const onProgress: OnProgress = throttled(({ stage, fraction }) => {
  if (!process.stderr.isTTY) return
  const line = `${formatShare(fraction).padStart(4)} ${harmless(stage)}`
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`)
  showsProgress = true
})
