/** FNV-1a. Give an earlier result as `hash` to go on from it. */
export function hashOf(text = '', hash = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash
}
