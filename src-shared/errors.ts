/** Something that the user can put right. Every other error is a fault of ours. */
export interface Problem {
  file?: string
  /** Where in the file, such as `line 1`. */
  place?: string
  cause: string
  remedy: string
  /** What the user can say of a table so that it can be read. The window then offers its mapping dialog. */
  asks?: 'columns' | 'dateOrder' | 'encoding' | 'sheet'
}

export function describeProblem({ file, place, cause, remedy }: Problem): string {
  const where = [file, place].filter(Boolean).join(', ')
  return `${where && `${where}: `}${cause} ${remedy}`
}

/** `cause` and `remedy` are whole sentences. */
export class InputError extends Error {
  override name = 'InputError'
  readonly problem: Problem

  constructor(problem: Problem) {
    super(describeProblem(problem))
    this.problem = problem
  }
}

/** An error as it crosses from a worker or to the window. */
export type Failure =
  { kind: 'input'; problem: Problem } | { kind: 'cancelled' } | { kind: 'internal'; message: string }

export function toFailure(error: unknown): Failure {
  if (error instanceof InputError) return { kind: 'input', problem: error.problem }
  if (error instanceof Error && error.name === 'AbortError') return { kind: 'cancelled' }
  return { kind: 'internal', message: error instanceof Error ? error.message : String(error) }
}
