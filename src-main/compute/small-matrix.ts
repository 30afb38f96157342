// Symmetric matrices of a few dozen rows, in one flat array.
import { EigenvalueDecomposition, Matrix, inverse } from 'ml-matrix'

function toMatrix(square: Float64Array): Matrix {
  const size = Math.sqrt(square.length)
  return Matrix.from1DArray(size, size, Array.from(square))
}

/** (A + ridge I)⁻¹. */
export function ridgeInverse(square: Float64Array, ridge: number): Float64Array {
  const matrix = toMatrix(square)
  return Float64Array.from(inverse(matrix.add(Matrix.eye(matrix.rows, matrix.rows, ridge))).to1DArray())
}

/** Largest first. */
export function eigenpairs(square: Float64Array): { value: number; vector: number[] }[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toMatrix(square), {
    assumeSymmetric: true
  })
  return realEigenvalues.map((value, i) => ({ value, vector: eigenvectorMatrix.getColumn(i) })).reverse()
}
