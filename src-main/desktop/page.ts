// Serves the built renderer under a scheme of its own: a file:// page could read any file on the disk.
import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'

export const SCHEME = 'app'
const ROOT_URL = `${SCHEME}://plumbline/`
export const PAGE_URL = `${ROOT_URL}index.html`

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'"
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png'
}

export function isOurs(url: string): boolean {
  return url.startsWith(ROOT_URL)
}

/** An address is looked up among the folder's files and never turned into a path, so none can lead outside. */
export function pageServer(folder: string): (request: { url: string }) => Promise<Response> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => extname(name))
  const paths = new Map(names.map((name) => [new URL(name.replaceAll(sep, '/'), ROOT_URL).href, join(folder, name)]))
  return async ({ url }) => {
    const path = paths.get(url.replace(/[?#].*/, ''))
    if (!path) return new Response(null, { status: 404 })
    return new Response(await readFile(path), {
      headers: {
        'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_POLICY,
        'X-Content-Type-Options': 'nosniff'
      }
    })
  }
}
