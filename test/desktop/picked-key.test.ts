import { expect, test } from 'vitest'
import { PickedPaths } from '../../src-main/desktop/picked-paths.ts'

test('the window may sign only with a key that was picked as one, and not write over it', () => {
  const picked = new PickedPaths()
  picked.add('package-export', ['out'])
  picked.add('vendor-key', ['key'])
  picked.check('vendor.pack', { path: 'out', keyPath: 'key' })
  expect(() => picked.check('vendor.preview', { keyPath: 'out' })).toThrow(/not picked/)
  expect(() => picked.check('vendor.pack', { path: 'key', keyPath: 'key' })).toThrow(/not picked/)
})
