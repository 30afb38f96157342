import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fingerprintOfKey, writePackage } from '../../src-main/app/files/package.ts'
import { openInput } from '../../src-main/app/files/open.ts'
import { networkFrom } from '../../src-main/app/files/read.ts'
import { simulatedKey } from '../../src-main/sample/vendor.ts'
import { FILE_CONTEXT, hours, passphrase, routine, row, table } from './fixtures.ts'
import { newSite, page } from './site.ts'

const label = { vendor: 'Acme', product: 'Works', notes: '', anonymise: true, hide: [], keep: [] }
const key = simulatedKey()
const fingerprint = fingerprintOfKey(key)

test('a package is trusted, replaced by other versions and revoked', async () => {
  const { app, add, approve, becomes, path, write } = await newSite()
  const version = async (version: string, ...more: string[]) => {
    const log = write('vendor.csv', table(...routine(0, 48), row(9, 'hmi', 'pings', 'plc1'), ...more))
    const { network } = await networkFrom(await openInput(log), FILE_CONTEXT)
    const { names } = await writePackage(path(`${version}.plpkg`), network, key, { ...label, version })
    return { file: { path: path(`${version}.plpkg`) }, hmi: names.find(({ name }) => name === 'hmi')!.leavesAs }
  }
  await add('young.csv', ...routine(0, 4))
  const first = await version('1.9')
  await expect(app.call('sources.add', { path: path('vendor.csv') })).rejects.toThrow(/not a signed package/)
  await expect(app.call('sources.add', { ...first.file, acceptUnsigned: true })).rejects.toThrow(/does not trust/)
  await app.call('keys.trust', { fingerprint, vendor: 'Another' })
  await expect(app.call('sources.add', first.file)).rejects.toThrow(/trusted only for Another/)
  await app.call('keys.trust', { fingerprint, vendor: 'Acme' })
  const altered = write('altered.plpkg', readFileSync(first.file.path).with(30, 66))
  await expect(app.call('sources.add', { path: altered, acceptUnsigned: true })).rejects.toThrow(/altered/)
  const { id } = await app.call('sources.add', first.file)
  await app.call('matches.decide', { source: id, theirs: first.hmi, ours: 'hmi', verdict: 'confirmed' })

  const second = await version('1.10', row(20, 'hmi', 'pings', 'plc2'))
  expect(await app.call('sources.add', second.file)).toMatchObject({
    id,
    name: 'Acme Works',
    change: { isOlder: false, addedLinks: 1, removedLinks: 0, keptMatches: 1, idleMatches: 0 }
  })
  await expect(app.call('sources.add', first.file)).rejects.toThrow(/older than .* version 1\.10/)
  const plain = write('plain.csv', table(...routine(0, 9), row(5, 'hmi', 'backs_up', 'plc1')))
  const unsigned = await app.call('sources.add', { path: plain, acceptUnsigned: true })

  const baseline = await approve(hours(0, 4), [id, unsigned.id], 'dt')
  expect(baseline.drewOn).toMatchObject([
    { signer: { fingerprint, version: '1.10' }, revoked: false },
    { signer: null }
  ])
  const origins = ({ items }) => [...new Set(items.map(({ from }) => from))].sort()
  expect(origins(await app.call('baselines.links', { number: 1, ...page }))).toEqual([
    '',
    'Acme Works',
    'plain.csv (unsigned)'
  ])

  expect(await app.call('keys.revoke', { fingerprint, reason: 'Stolen' })).toMatchObject({
    baselines: [1],
    proposal: { sources: ['plain.csv'], outdated: null }
  })
  expect(origins(await app.call('proposal.links', page))).toEqual(['', 'plain.csv (unsigned)'])
  expect((await app.call('baselines.list', {}))[0].drewOn.map(({ revoked }) => revoked)).toEqual([true, false])
  await expect(app.call('transfer.run', { sources: [id], period: hours(0, 4) })).rejects.toThrow(/revoked.*Stolen/)
  await expect(app.call('keys.trust', { fingerprint, vendor: 'Acme' })).rejects.toThrow(/revoked/)

  const keyPath = path('key.pem')
  const made = await app.call('vendor.makeKey', { path: keyPath, passphrase })
  const pack = { ...label, version: '1', baseline: 1, keyPath, passphrase }
  await expect(app.call('vendor.pack', { ...pack, path: keyPath })).rejects.toThrow(/overwrite/)
  await app.call('vendor.pack', { ...pack, path: path('own.plpkg') })
  // Only this site's own three links leave, and none of the transferred ones.
  expect(await networkFrom(await openInput(path('own.plpkg')), FILE_CONTEXT)).toMatchObject({
    receipt: { format: 'plpkg', links: 3 },
    network: { notes: [''] },
    signer: { fingerprint: made }
  })

  await app.call('proposal.approve', { id: (await app.call('proposal.get', {}))!.id })
  await expect(app.call('baselines.restore', { number: 1, reason: 'Back' })).rejects.toThrow(/Acme Works.*revoked/)

  await becomes('operator')
  await expect(app.call('keys.trust', { fingerprint: made, vendor: 'Acme' })).rejects.toThrow(/approver/)
}, 60_000)
