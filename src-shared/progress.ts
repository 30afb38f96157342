export interface Progress {
  /** What is being done, in an operator's words. */
  stage: string
  /** From 0 to 1, over the whole job. */
  fraction: number
}

export type OnProgress = (progress: Progress) => void
