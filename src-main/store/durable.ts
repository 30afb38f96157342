import { closeSync, fsyncSync, openSync } from 'node:fs'

/** Makes a new name in a folder outlast a power cut. Windows cannot open a folder, and journals its names itself. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return
  const handle = openSync(folder, 'r')
  try {
    fsyncSync(handle)
  } finally {
    closeSync(handle)
  }
}
