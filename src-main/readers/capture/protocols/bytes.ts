// Unlike Buffer's methods these never throw: what lies past the buffer reads as zero.

export const big16 = (bytes: Buffer, at: number): number => (bytes[at]! << 8) | bytes[at + 1]!
export const little16 = (bytes: Buffer, at: number): number => bytes[at]! | (bytes[at + 1]! << 8)
export const little32 = (bytes: Buffer, at: number): number => little16(bytes, at) + little16(bytes, at + 2) * 0x10000
export const big32 = (bytes: Buffer, at: number): number => big16(bytes, at) * 0x10000 + big16(bytes, at + 2)

export const holdsText = (bytes: Buffer, from: number, until: number, text: string): boolean =>
  bytes.subarray(from, until).includes(text, 0, 'latin1')
