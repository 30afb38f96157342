// Arrays of 4-byte items, given by their address.

export function address(array: usize, index: i32): usize {
  return array + (usize(index) << 2)
}

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(address(array, index))
}

export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(address(array, index))
}

export function put<Item>(array: usize, index: i32, value: Item): void {
  store<Item>(address(array, index), value)
}

/** `into += scale * values`, over a multiple of 16 bytes. */
export function addScaled(into: usize, scale: f32, values: usize, bytes: usize): void {
  const scales = f32x4.splat(scale)
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(into + at, f32x4.add(v128.load(into + at), f32x4.mul(scales, v128.load(values + at))))
  }
}
