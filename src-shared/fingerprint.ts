/** In groups of four, to be read aloud and compared. */
export function formatFingerprint(fingerprint: string): string {
  return fingerprint.replace(/.{4}(?!$)/g, '$& ')
}

/** A fingerprint as typed: case, spaces, colons and hyphens do not count. */
export function plainFingerprint(typed: string): string {
  return typed.replace(/[\s:-]/g, '').toLowerCase()
}
