import type { Fault } from '../input.ts'

/** Where an archive's members go, one after the other. */
export interface Members {
  /** What the archive says that it holds, so that a limit can refuse it before any work. */
  expect(files: number, bytes: number): void
  /** Null for a member that is passed over. */
  begin(name: string): Member | null
  refuse(fault: Fault): void
}

export interface Member {
  write(chunk: Buffer): void
  end(state: 'whole' | 'cut off' | Fault): void
}

export const DAMAGED: Fault = { cause: 'The archive is damaged here.', remedy: 'Copy or pack it again.' }
export const CUT_OFF: Fault = {
  cause: 'The archive is cut off, and any files after the cut are lost.',
  remedy: 'Copy or pack it again.'
}
