// Sorts the system's errors: those that a person can put right become bad input, and the rest stay our own faults.
import { InputError } from '#shared/errors.ts'

const DISK_FULL = ['The disk is full.', 'Free some space, then try again.']
const FORBIDDEN = ['This account may not use it.', 'Check its permissions, or choose another place.']
const READ_ONLY = ['It cannot be written to.', 'Check its permissions, or use a copy on a disk that can be written to.']
const NOT_A_FOLDER = ['A file stands where a folder is needed.', 'Check the path.']
const DISK_FAULT = ['The disk could not be read or written.', 'Check that it is still connected, then try again.']

const EXPLANATIONS: Record<string, string[] | undefined> = {
  ENOENT: ['There is no such file or folder.', 'Check the name, and that its disk is connected.'],
  EISDIR: ['This is a folder.', 'Name a file.'],
  ENAMETOOLONG: ['The name is too long.', 'Use a shorter one.'],
  ELOOP: ['Its symbolic links lead in a circle.', 'Name the file itself.'],
  EBUSY: ['Another program has it open.', 'Close it there, then try again.'],
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: READ_ONLY,
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: ['The disk is full, or allows no file so large.', 'Free some space, or use another disk.'],
  EIO: DISK_FAULT,
  SQLITE_FULL: DISK_FULL,
  SQLITE_IOERR: DISK_FAULT,
  SQLITE_READONLY: READ_ONLY,
  SQLITE_CANTOPEN: FORBIDDEN,
  SQLITE_BUSY: ['Another program has locked the workspace.', 'Close it there, then try again.'],
  SQLITE_CORRUPT: ["The workspace's database is damaged.", 'Restore the workspace from a backup.']
}

/** `file` is named where the error names none itself. */
export function explained(error: unknown, file?: string): unknown {
  if (!(error instanceof Error)) return error
  const { code, path } = error as NodeJS.ErrnoException
  // SQLite adds detail after a second underscore.
  const explanation = EXPLANATIONS[String(code).split('_', 2).join('_')]
  return explanation ? new InputError({ file: path ?? file, cause: explanation[0], remedy: explanation[1] }) : error
}
