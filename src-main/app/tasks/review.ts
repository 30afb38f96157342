import type { Link } from '#shared/network.ts'
import type { Fate } from '#shared/workspace.ts'
import { fatesOf } from './groundwork.ts'
import { readRulings } from './rulings.ts'
import type { Task } from './task.ts'

export const reviewBaseline = (_: object, { workspace }: Task): Record<Fate, Link[]> =>
  workspace.read(() => fatesOf(workspace, readRulings(workspace)))
