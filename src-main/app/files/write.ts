import { access, constants, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { InputError } from '#shared/errors.ts'
import { identityOf, type InputFile } from './open.ts'

/** Finds what would stop the outputs from being written, before any work is done. */
export async function checkOutputs(paths: string[], inputs: InputFile[]): Promise<void> {
  const taken = new Set<string>()
  for (const file of paths) {
    const refuse = (cause: string, remedy = 'Give the output another name.'): never => {
      throw new InputError({ file, cause, remedy })
    }
    const [existing, folder] = await Promise.all(
      [file, dirname(file)].map((path) => stat(path, { bigint: true }).catch(() => null))
    )
    if (!file || file.endsWith('/') || file.endsWith(sep) || (existing && !existing.isFile()))
      refuse('The output must be a file, and this is a folder, a device or no name at all.')
    if (!folder?.isDirectory()) refuse(`The folder ${dirname(file)} does not exist.`, 'Create it, or choose another.')
    await access(dirname(file), constants.W_OK)
    if (existing) await access(file, constants.W_OK)

    const identity = existing ? identityOf(existing) : join(await realpath(dirname(file)), basename(file))
    if (inputs.flatMap((input) => input.contents ?? input).some((input) => input.identity === identity))
      refuse('The output would overwrite one of the inputs.')
    if (taken.has(identity)) refuse('Two outputs would be written to this one file.')
    taken.add(identity)
  }
}

/** The file is replaced whole or not at all. */
export const writeOutput = (path: string, chunks: Iterable<string | Uint8Array>): Promise<void> =>
  writeFileAtomic(
    path,
    Buffer.concat(Array.from(chunks, (chunk) => (typeof chunk === 'string' ? Buffer.from(chunk) : chunk)))
  )
