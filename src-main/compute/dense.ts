// Tall matrices in one flat array, a row an entity, and the small square ones that go with them.

export interface Rows {
  width: number
  values: Float64Array
}

export const zeroRows = (height: number, width: number): Rows => ({ width, values: new Float64Array(height * width) })

export function dotRows(a: Rows, i: number, b: Rows, j: number): number {
  const { width } = a
  let total = 0
  for (let k = 0; k < width; k++) total += a.values[i * width + k] * b.values[j * width + k]
  return total
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let i = 0; i < a.length; i++) total += a[i] * b[i]
  return total
}

/** `into += scale * values`. */
export function addScaled(into: Float64Array, scale: number, values: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += scale * values[i]
}

/** AᵀA, over the rows that `only` marks if it is given. */
export function gram({ width, values }: Rows, only?: Uint8Array): Float64Array {
  const square = new Float64Array(width * width)
  for (let row = 0, at = 0; at < values.length; row++, at += width) {
    if (only && !only[row]) continue
    for (let i = 0; i < width; i++) {
      const value = values[at + i]
      for (let j = 0; j <= i; j++) square[i * width + j] += value * values[at + j]
    }
  }
  for (let i = 0; i < width; i++) for (let j = 0; j < i; j++) square[j * width + i] = square[i * width + j]
  return square
}

/** Each row times a symmetric square. Rows that `only` leaves out give zeros. */
export function timesSquare({ width, values }: Rows, square: Float64Array, only?: Uint8Array): Rows {
  const product = new Float64Array(values.length)
  for (let row = 0, at = 0; at < values.length; row++, at += width) {
    if (only && !only[row]) continue
    for (let i = 0; i < width; i++) {
      let total = 0
      for (let j = 0; j < width; j++) total += values[at + j] * square[i * width + j]
      product[at + i] = total
    }
  }
  return { width, values: product }
}
