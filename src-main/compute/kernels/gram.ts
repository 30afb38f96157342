// The products of every two columns of a tall matrix.

/** By columns, each `rows` floats. Both `rows` and `columns` are multiples of 4. */
export let matrix: usize = 0
export let products: usize = 0
export let rows: i32 = 0
export let columns: i32 = 0

/** Rows at a time, so that the columns in hand stay in the cache. */
const BLOCK = 1024

function add(row: i32, column: i32, sums: v128): void {
  const at = products + ((<usize>row * columns + column) << 2)
  const pairs = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1))
  store<f32>(at, load<f32>(at) + f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1))
}

/** Fills four rows of `products`, up to the diagonal. */
export function multiply(task: i32): void {
  const first = 4 * task
  const stride = (<usize>rows) << 2
  for (let from = 0; from < rows; from += BLOCK) {
    const length = (<usize>min(BLOCK, rows - from)) << 2
    for (let other = 0; other < first + 4; other += 2) {
      let a = matrix + stride * first + ((<usize>from) << 2)
      let b = matrix + stride * other + ((<usize>from) << 2)
      let s00 = f32x4.splat(0)
      let s01 = s00,
        s10 = s00,
        s11 = s00,
        s20 = s00,
        s21 = s00,
        s30 = s00,
        s31 = s00
      for (const end = a + length; a < end; a += 16, b += 16) {
        const left = v128.load(b)
        const right = v128.load(b + stride)
        let x = v128.load(a)
        s00 = f32x4.add(s00, f32x4.mul(x, left))
        s01 = f32x4.add(s01, f32x4.mul(x, right))
        x = v128.load(a + stride)
        s10 = f32x4.add(s10, f32x4.mul(x, left))
        s11 = f32x4.add(s11, f32x4.mul(x, right))
        x = v128.load(a + 2 * stride)
        s20 = f32x4.add(s20, f32x4.mul(x, left))
        s21 = f32x4.add(s21, f32x4.mul(x, right))
        x = v128.load(a + 3 * stride)
        s30 = f32x4.add(s30, f32x4.mul(x, left))
        s31 = f32x4.add(s31, f32x4.mul(x, right))
      }
      add(first, other, s00)
      add(first, other + 1, s01)
      add(first + 1, other, s10)
      add(first + 1, other + 1, s11)
      add(first + 2, other, s20)
      add(first + 2, other + 1, s21)
      add(first + 3, other, s30)
      add(first + 3, other + 1, s31)
    }
  }
}
