// What every transfer method is given, and what it gives back.
import type { Random } from '../compute/random.ts'
import type { Pair } from './pair.ts'

/** The links that a method takes from one source. */
export interface Selection {
  /** Numbers in the source. */
  links: Int32Array
  confidenceOf(link: number): number
  reasonFor(link: number): string
}

export interface MethodOptions {
  random: Random
  /** From 0 to 1. */
  onProgress(fraction: number): void
  /** In place of Eq. 11. */
  mu?: number
}

/** All pairs have one target. Gives a selection for each. */
export type Method = (pairs: Pair[], options: MethodOptions) => Selection[]
