// One step of skip-gram with negative sampling, for a whole window against shared targets: three small matrix
// products (Ji and others, Parallelizing word2vec in shared and distributed memory, 2016).
import { address } from './arrays'

/** Targets taken at once: as many as fit in the registers, which is why the loops over them are written out. */
export const BLOCK = 6
/** A context's errors take two vectors. */
const ERROR_BYTES = 32

function plusProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b))
}

/** a0 + a1, a2 + a3, b0 + b1, b2 + b3. */
function pairSums(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7))
}

/** Within 0.001, from exp(-x) as the 16th power of its series at x / 16. */
function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1)
  const small = f32x4.mul(f32x4.pmin(f32x4.pmax(x, f32x4.splat(-12)), f32x4.splat(12)), f32x4.splat(-0.0625))
  let power = plusProduct(one, small, plusProduct(one, small, f32x4.splat(0.5)))
  power = f32x4.mul(power, power)
  power = f32x4.mul(power, power)
  power = f32x4.mul(power, power)
  return f32x4.div(one, plusProduct(one, power, power))
}

/**
 * `contexts` and `targets` list the addresses of rows. The first target has `label` and the others 0. A row of zeros
 * can pad the block: its entry in `rates`, which has 8, is then 0. `errors` is room for 8 numbers a context.
 */
export function trainWindow(
  contexts: usize,
  contextCount: i32,
  targets: usize,
  label: f32,
  rates: usize,
  errors: usize,
  rowBytes: usize
): void {
  const target0 = load<usize>(targets, 0)
  const target1 = load<usize>(targets, 4)
  const target2 = load<usize>(targets, 8)
  const target3 = load<usize>(targets, 12)
  const target4 = load<usize>(targets, 16)
  const target5 = load<usize>(targets, 20)
  const contextsEnd = address(contexts, contextCount)
  const errorsEnd = errors + contextCount * ERROR_BYTES
  const zeros = f32x4.splat(0)

  for (let entry = contexts, error = errors; entry < contextsEnd; entry += 4, error += ERROR_BYTES) {
    const context = load<usize>(entry)
    let dot0 = zeros
    let dot1 = zeros
    let dot2 = zeros
    let dot3 = zeros
    let dot4 = zeros
    let dot5 = zeros
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const values = v128.load(context + at)
      dot0 = plusProduct(dot0, values, v128.load(target0 + at))
      dot1 = plusProduct(dot1, values, v128.load(target1 + at))
      dot2 = plusProduct(dot2, values, v128.load(target2 + at))
      dot3 = plusProduct(dot3, values, v128.load(target3 + at))
      dot4 = plusProduct(dot4, values, v128.load(target4 + at))
      dot5 = plusProduct(dot5, values, v128.load(target5 + at))
    }
    v128.store(error, pairSums(pairSums(dot0, dot1), pairSums(dot2, dot3)))
    v128.store(error, pairSums(pairSums(dot4, dot5), zeros), 16)
  }

  const labels = f32x4.replace_lane(zeros, 0, label)
  for (let error = errors; error < errorsEnd; error += ERROR_BYTES) {
    v128.store(error, f32x4.mul(v128.load(rates), f32x4.sub(labels, inline.always(sigmoid(v128.load(error))))))
    v128.store(error, f32x4.mul(v128.load(rates, 16), f32x4.neg(inline.always(sigmoid(v128.load(error, 16))))), 16)
  }

  // Both sides move in one pass, so a context sees the targets as the contexts before it left them.
  for (let at: usize = 0; at < rowBytes; at += 16) {
    let moved0 = v128.load(target0 + at)
    let moved1 = v128.load(target1 + at)
    let moved2 = v128.load(target2 + at)
    let moved3 = v128.load(target3 + at)
    let moved4 = v128.load(target4 + at)
    let moved5 = v128.load(target5 + at)
    for (let entry = contexts, error = errors; entry < contextsEnd; entry += 4, error += ERROR_BYTES) {
      const place = load<usize>(entry) + at
      const values = v128.load(place)
      let moved = values
      const error0 = v128.load32_splat(error, 0)
      moved = plusProduct(moved, error0, moved0)
      moved0 = plusProduct(moved0, error0, values)
      const error1 = v128.load32_splat(error, 4)
      moved = plusProduct(moved, error1, moved1)
      moved1 = plusProduct(moved1, error1, values)
      const error2 = v128.load32_splat(error, 8)
      moved = plusProduct(moved, error2, moved2)
      moved2 = plusProduct(moved2, error2, values)
      const error3 = v128.load32_splat(error, 12)
      moved = plusProduct(moved, error3, moved3)
      moved3 = plusProduct(moved3, error3, values)
      const error4 = v128.load32_splat(error, 16)
      moved = plusProduct(moved, error4, moved4)
      moved4 = plusProduct(moved4, error4, values)
      const error5 = v128.load32_splat(error, 20)
      moved = plusProduct(moved, error5, moved5)
      moved5 = plusProduct(moved5, error5, values)
      v128.store(place, moved)
    }
    v128.store(target0 + at, moved0)
    v128.store(target1 + at, moved1)
    v128.store(target2 + at, moved2)
    v128.store(target3 + at, moved3)
    v128.store(target4 + at, moved4)
    v128.store(target5 + at, moved5)
  }
}
