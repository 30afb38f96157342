import { stringify } from 'csv-stringify/sync'

export type Cell = string | number | null

const ROWS_A_CHUNK = 2000

/** A text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function* csvChunks(header: string[], rows: Iterable<Cell[]>): Iterable<string> {
  const write = (batch: Cell[][]): string =>
    stringify(batch, {
      escape_formulas: true,
      quoted_match: /\r/,
      cast: { number: (value) => ({ value: String(value), escape_formulas: false }) }
    })
  let batch: Cell[][] = [header]
  for (const row of rows) {
    if (batch.push(row) < ROWS_A_CHUNK) continue
    yield write(batch)
    batch = []
  }
  if (batch.length) yield write(batch)
}

export const isoTime = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString())
