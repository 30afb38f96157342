import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { pageServer } from '../../src-main/desktop/page.ts'

const root = mkdtempSync(join(tmpdir(), 'plumbline-'))
mkdirSync(join(root, 'page/assets'), { recursive: true })
writeFileSync(join(root, 'page/assets/main.js'), 'inside')
writeFileSync(join(root, 'outside.js'), 'outside')
const serve = pageServer(join(root, 'page'))
afterAll(() => rmSync(root, { recursive: true }))

test('a built file is served with its type and a strict policy', async () => {
  const response = await serve({ url: 'app://plumbline/assets/main.js?v=1' })
  expect(await response.text()).toBe('inside')
  expect(response.headers.get('content-type')).toBe('text/javascript')
  expect(response.headers.get('content-security-policy')).toContain("default-src 'none'")
  expect(response.headers.get('content-security-policy')).not.toContain('unsafe')
})

test.each(['plumbline/../outside.js', 'plumbline/..%2Foutside.js', 'plumbline/assets', 'other/assets/main.js'])(
  'app://%s is not served',
  async (address) => expect((await serve({ url: `app://${address}` })).status).toBe(404)
)
