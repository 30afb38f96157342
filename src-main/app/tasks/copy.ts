import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { InputError } from '#shared/errors.ts'
import type { OnProgress } from '#shared/progress.ts'
import { Input } from '../../readers/input.ts'
import { copyInput, type Copy } from '../../store/inputs.ts'
import type { InputFile } from '../files/open.ts'

/** Gives the copy as the input to read, so that what is stored matches what is kept even if the file is still growing. */
export async function copyToScratch(
  input: InputFile,
  scratch: string,
  onProgress: OnProgress
): Promise<{ copy: Copy; copied: InputFile }> {
  if (input.contents)
    throw new InputError({
      file: input.shownAs,
      cause: 'This is a folder, and a source is kept as one file.',
      remedy: 'Pack it as a zip file, and choose that.'
    })
  // The readers refuse what is empty or no file.
  await Input.open(input.path, { timeZone: 'UTC' })
  const stage = `Copying ${basename(input.shownAs)}`
  const copy = await copyInput(input, join(scratch, 'input.gz'), {
    onBytes: (bytes) => onProgress({ stage, fraction: Math.min(1, bytes / input.bytes) })
  })
  return { copy, copied: { ...input, path: copy.path, bytes: statSync(copy.path).size } }
}
