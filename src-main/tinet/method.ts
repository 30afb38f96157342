// What every transfer method is given, and what it gives back.
import type { Random } from '../compute/random.ts'
import type { Pair } from './pair.ts'

/** The links that a method takes from one source. */
export interface Selection {
  /** Numbers in the source. */
  links: Int32Array
  /** For any link that the target has not shown, taken or not. */
  confidenceOf: (link: number) => number
  reasonFor: (link: number) => string
}

export interface MethodOptions {
  random: Random
  /** From 0 to 1. */
  onProgress: (fraction: number) => void
  /** In place of Eq. 11. */
  mu?: number
}

export interface Result {
  /** One for each pair. */
  selections: Selection[]
  /** From a method with probabilities: the links that the site has still to show, and the expected gain in F1. */
  forecast?: { growth: number; gain: number }
}

/** All pairs have one target. */
export type Method = (pairs: Pair[], options: MethodOptions) => Result
