// Imports as files that can be read again.
import { statSync } from 'node:fs'
import { InputError } from '#shared/errors.ts'
import { mayShareEvents } from '../../readers/overlap/extent.ts'
import type { KeptImport } from '../../store/imports.ts'
import { keptInput } from '../../store/inputs.ts'
import type { EarlierFile } from '../files/together.ts'

export const RESTORE = "Restore it from a backup of the workspace's folder."

export function keptFile(folder: string, { file, sha256, settings, isCutOff, extent }: KeptImport): EarlierFile {
  const path = keptInput(folder, sha256)
  return {
    path,
    name: file,
    shownAs: file,
    settings,
    isCutOff,
    extent,
    // Asked only of a file that is about to be read, so that a lost copy hinders no other import.
    get bytes() {
      const stats = statSync(path, { throwIfNoEntry: false })
      if (stats) return stats.size
      throw new InputError({ file: path, cause: `The kept copy of ${file} is missing.`, remedy: RESTORE })
    }
  }
}

/** The imports that may have left out events because these held them, and so on from those. */
export function dependantsOf(changed: KeptImport[], all: KeptImport[]): KeptImport[] {
  const reached = new Set(changed)
  for (const { extent, kind } of reached)
    for (const other of all)
      if (other.duplicates && other.kind === kind && mayShareEvents(extent, other.extent)) reached.add(other)
  return [...reached].filter((entry) => !changed.includes(entry))
}
