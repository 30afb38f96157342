// From files, folders and archives to the plain files in them.
import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, sep } from 'node:path'
import { InputError, type Problem } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import type { OnProgress } from '#shared/progress.ts'
import { Unpacker, type PlainFile } from '../../readers/archives/unpack.ts'
import { progressByFile } from '../progress.ts'
import type { InputFile } from './open.ts'

const MOST_NAMED = 5

export interface FoundFile extends PlainFile {
  /** Its name in receipts and evidence, such as `week 9.zip/logs/security.evtx`. */
  name: string
}

export async function gather(
  inputs: InputFile[],
  scratch: string,
  onProgress: OnProgress
): Promise<{ files: FoundFile[]; refused: Problem[] }> {
  const namesDiffer = new Set(inputs.map(({ shownAs }) => basename(shownAs))).size === inputs.length
  const given = inputs.flatMap((input) => (input.contents ?? [input]).map((file) => ({ ...file, input })))
  const progress = progressByFile(onProgress, given)
  const found = []
  for (const [i, { path, shownAs, bytes, input }] of given.entries()) {
    const stage = `Opening ${basename(shownAs)}`
    const { files, refused } = await Unpacker.unpack(
      { path, shownAs, bytes },
      join(scratch, `archive-${i}`),
      (fraction) => progress[i]({ stage, fraction })
    )
    const root = input.contents ? join(input.shownAs, '.') : input.shownAs
    const start = namesDiffer && root !== '.' ? root.lastIndexOf(basename(root)) : 0
    found.push({
      files: files.map((file) => ({ ...file, name: file.shownAs.slice(start).replaceAll(sep, '/') })),
      refused
    })
  }
  return { files: found.flatMap(({ files }) => files), refused: found.flatMap(({ refused }) => refused) }
}

export function nothingUsable(inputs: InputFile[], refused: Problem[]): InputError {
  if (refused.length === 1) return new InputError(refused[0])
  const file = inputs.map(({ shownAs }) => shownAs).join(', ')
  if (!refused.length)
    return new InputError({ file, cause: 'It holds no files.', remedy: 'Choose one that holds logs.' })
  const reasons = refused
    .slice(0, MOST_NAMED)
    .map(({ file, place, cause }) => `${file}${place ? `, ${place}` : ''}: ${cause}`)
  const more = refused.length > MOST_NAMED ? ` And ${counted(refused.length - MOST_NAMED, 'other')}.` : ''
  const remedies = new Set(refused.slice(0, MOST_NAMED).map(({ remedy }) => remedy))
  return new InputError({
    file,
    cause: `No file is usable. ${reasons.join(' ')}${more}`,
    remedy: [...remedies].join(' ')
  })
}

/** Lends a free path, and removes whatever is there afterwards, also after Ctrl-C. */
export async function withScratch<Result>(
  near: string | undefined,
  work: (scratch: string) => Promise<Result>
): Promise<Result> {
  const scratch = join(near ?? tmpdir(), `plumbline-${randomUUID()}`)
  const remove = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  const interrupt = (signal: NodeJS.Signals): void => {
    remove()
    process.kill(process.pid, signal)
  }
  const signals = near === undefined ? (['SIGINT', 'SIGTERM'] as const) : []
  for (const signal of signals) process.once(signal, interrupt)
  try {
    return await work(scratch)
  } finally {
    for (const signal of signals) process.off(signal, interrupt)
    remove()
  }
}
