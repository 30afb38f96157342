import type { Replies, Request } from '#shared/api.ts'

/** A file that has been read but is not yet a source. */
export interface Candidate {
  file: Request<'sources.preview'>
  preview: Replies['sources.preview']
}
