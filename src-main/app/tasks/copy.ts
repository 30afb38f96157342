import { basename, join } from 'node:path'
import type { OnProgress } from '#shared/progress.ts'
import { copyInput, type Copy } from '../../store/inputs.ts'
import type { InputFile } from '../files/read.ts'

/** Gives the copy as the input to read, so that what is stored matches what is kept even if the file is still growing. */
export async function copyToScratch(
  input: InputFile,
  scratch: string,
  onProgress: OnProgress
): Promise<{ copy: Copy; copied: InputFile }> {
  const stage = `Copying ${basename(input.shownAs)}`
  const copy = await copyInput(input.path, join(scratch, 'input.gz'), {
    isGzipped: input.isGzipped,
    onBytes: (bytes) => onProgress({ stage, fraction: Math.min(1, bytes / input.bytes) })
  })
  return { copy, copied: { ...input, path: copy.path } }
}
