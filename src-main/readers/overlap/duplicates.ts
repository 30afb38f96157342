// Of equal events, as many count as the one file with most of them holds. The others are duplicates.
import { setImmediate } from 'node:timers/promises'
import type { Fingerprints } from './fingerprints.ts'

/** At most this many events are compared at a time, in a table of 80 MB. */
const EVENTS_AT_ONCE = 2 ** 21

/** A slot's words: the hash, the last file that had it (from 1), how often that file had it, and the most in any. */
const [LOW, HIGH, FILE, HERE, MOST, WORDS] = [0, 1, 2, 3, 4, 5]

/** A bit for each event of a file, in file order. */
export type Duplicates = Uint8Array

export const isDuplicate = (duplicates: Duplicates, event: number): boolean =>
  (duplicates[event >>> 3] & (1 << (event & 7))) !== 0

/** Counts one event, and tells whether an earlier file had it as often. */
function isCovered(table: Int32Array, low: number, high: number, file: number): boolean {
  let at = ((low >>> 0) % (table.length / WORDS)) * WORDS
  while (table[at + FILE] && (table[at + LOW] !== low || table[at + HIGH] !== high)) at = (at + WORDS) % table.length
  if (table[at + FILE] !== file) {
    table[at + LOW] = low
    table[at + HIGH] = high
    table[at + FILE] = file
    table[at + HERE] = 0
  }
  if (++table[at + HERE] <= table[at + MOST]) return true
  table[at + MOST]++
  return false
}

/** For each file, its events that files before it hold too. Each round takes its own share of the hashes. */
export async function findDuplicates(
  files: Fingerprints[],
  onProgress: (share: number) => void,
  eventsAtOnce = EVENTS_AT_ONCE
): Promise<(Duplicates | undefined)[]> {
  const total = files.reduce((sum, { count }) => sum + count, 0)
  const rounds = Math.ceil(total / eventsAtOnce)
  const table = new Int32Array(WORDS * (2 * Math.min(total, eventsAtOnce) + 1024))
  const found: (Duplicates | undefined)[] = files.map(() => undefined)
  for (let round = 0; round < rounds; round++) {
    table.fill(0)
    files.forEach((file, index) => {
      let event = 0
      for (const block of file.blocks()) {
        for (let i = 0; i < block.length; i += 2, event++) {
          if ((block[i + 1] >>> 1) % rounds !== round || !isCovered(table, block[i], block[i + 1], index + 1)) continue
          const bits = (found[index] ??= new Uint8Array(Math.ceil(file.count / 8)))
          bits[event >>> 3] |= 1 << (event & 7)
        }
      }
    })
    onProgress((round + 1) / rounds)
    await setImmediate()
  }
  return found
}
