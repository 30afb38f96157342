// Collective matrix factorisation (Singh and Gordon, KDD 2008), which the paper compares with its dependency
// construction: A_S ≈ U V_Sᵀ and A_T ≈ U V_Tᵀ share U, and are fitted by alternating least squares.
import { addScaled, dotRows, gram, timesSquare, type Rows } from '../compute/dense.ts'
import type { Random } from '../compute/random.ts'
import { ridgeInverse } from '../compute/small-matrix.ts'
import { sizeOf, sumOverNeighbours, type Adjacency } from '../network/adjacency.ts'
import { FIT_DEFAULTS, startingVectors } from './dependency-construction.ts'

const ROUNDS = 10

/** Gives a pair's standard score in the target's fitted matrix: the higher of its two columns'. */
export function factoriseTogether(
  source: Adjacency,
  target: Adjacency,
  random: Random
): (a: number, b: number) => number {
  const { rank, ridge } = FIT_DEFAULTS
  let shared = startingVectors(source, rank, random)
  const ownFactor = (graph: Adjacency): Rows =>
    timesSquare(sumOverNeighbours(graph, shared), ridgeInverse(gram(shared), ridge))
  for (let round = 0; round < ROUNDS; round++) {
    const [ofSource, ofTarget] = [ownFactor(source), ownFactor(target)]
    const pulled = sumOverNeighbours(source, ofSource)
    addScaled(pulled.values, 1, sumOverNeighbours(target, ofTarget).values)
    const square = gram(ofSource)
    addScaled(square, 1, gram(ofTarget))
    shared = timesSquare(pulled, ridgeInverse(square, ridge))
  }
  const ofTarget = ownFactor(target)
  const spread = timesSquare(ofTarget, gram(shared))
  const score = (row: number, column: number): number =>
    dotRows(shared, row, ofTarget, column) /
    (Math.sqrt(dotRows(ofTarget, column, spread, column) / sizeOf(source)) || Infinity)
  return (a, b) => Math.max(score(a, b), score(b, a))
}
