// Imports as files that can be read again.
import { statSync } from 'node:fs'
import { InputError } from '#shared/errors.ts'
import { mayShareEvents } from '../../readers/overlap/extent.ts'
import type { KeptImport } from '../../store/imports.ts'
import { keptInput } from '../../store/inputs.ts'
import type { EarlierFile } from '../files/together.ts'

export const RESTORE = "Restore it from a backup of the workspace's folder."

const droppedError = (file: string): InputError =>
  new InputError({
    cause: `The kept copy of ${file} is needed, and retention has dropped it.`,
    remedy: 'Import that file again, or use a backup that still holds it.'
  })

export function keptFile(folder: string, entry: KeptImport): EarlierFile {
  const { file, sha256, settings, isCutOff, extent } = entry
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
      if (entry.isDropped) throw droppedError(file)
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
