import type { JsonObject } from '../json-kinds.ts'

export const isObject = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null

/** The value at a dotted path, which may also be one key, as text. Empty for an object or for nothing. */
export function textAt(json: JsonObject, path: string): string {
  const value = json[path] ?? path.split('.').reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : ''), json)
  return typeof value === 'string'
    ? value
    : typeof value === 'number' || typeof value === 'boolean'
      ? String(value)
      : ''
}
