import { describe, expect, it, onTestFinished } from 'vitest'
import { createApp } from '../../src-main/app/app.ts'
import { founder, person, QUICK_GUARD, temporaryFolder } from './fixtures.ts'
import { days, downloadLog, OURS, siteLog, THEIRS, vendorLog } from './poisoned-sites.ts'

const page = { offset: 0, limit: 100 }
const period = days(0, 3)
const download = { source: OURS.hmi, sourceType: 'host', relation: 's7_download', target: OURS.plc, targetType: 'host' }

async function youngSite() {
  const { folder, path, write } = temporaryFolder()
  const app = createApp({ door: 'window', dataFolder: folder, guard: QUICK_GUARD })
  onTestFinished(() => app.close())
  await app.call('workspace.create', { path: path('site'), site: 'North works', timeZone: 'UTC', ...founder })
  const add = (name: string, log: string) => app.call('imports.add', { path: write(name, log) })
  await add('young.csv', siteLog(0, 3))
  const { id: source } = await app.call('sources.add', {
    path: write('vendor.csv', vendorLog),
    name: 'Vendor',
    acceptUnsigned: true
  })
  const propose = (from = period) => app.call('transfer.run', { sources: [source], period: from })
  const approve = ({ id }: { id: number }) => app.call('proposal.approve', { id })
  const logged = async (wanted: string) =>
    (await app.call('audit.list', page)).items.filter(({ category }) => category === wanted).reverse()
  return { app, write, add, source, propose, approve, logged }
}

describe('transfer in a workspace', { timeout: 120_000 }, () => {
  it("keeps and logs people's word on matches, and refuses a proposal made before it", async () => {
    const { app, write, source, propose, approve, logged } = await youngSite()
    const matched = async () => (await app.call('matches.list', { source, period, show: 'matched', ...page })).items
    const hmi = { source: THEIRS.hmi, target: OURS.hmi }
    const decide = (verdict: 'rejected' | 'undone') =>
      app.call('matches.decide', { source, theirs: hmi.source, ours: hmi.target, verdict })
    expect(await matched()).toContainEqual(expect.objectContaining({ ...hmi, verdict: 'proposed' }))

    const stale = await propose()
    await decide('rejected')
    expect(await matched()).not.toContainEqual(expect.objectContaining(hmi))
    await expect(approve(stale)).rejects.toThrow('Matches or approvals of links have changed')
    await decide('undone')

    const load = (rows: string) =>
      app.call('matches.load', { source, path: write('assets.csv', `source,target\n${rows}`) })
    await expect(load(`${THEIRS.plc},${OURS.plc}\n${OURS.hmi},${THEIRS.hmi}\n`)).rejects.toThrow(/line 3.*no host/)
    await expect(load(`${THEIRS.plc},${OURS.plc}\n${THEIRS.hmi},${OURS.plc}\n`)).rejects.toThrow('contradicts line 2')
    expect(await load(`${hmi.source},${hmi.target}\n${THEIRS.plc},\n`)).toEqual({ rules: 1, incomplete: 1 })
    expect(await matched()).toContainEqual(expect.objectContaining({ ...hmi, verdict: 'confirmed' }))
    expect(await logged('match')).toMatchObject(['rejected', 'undone', 'confirmed'].map((type) => ({ type, person })))
  })

  it("makes a held link's first use a finding, and never transfers an incident's link again", async () => {
    const { app, add, propose, approve } = await youngSite()
    await approve(await propose())
    await add('attack.csv', downloadLog(4))
    expect(await app.call('findings.check', {})).toMatchObject({ events: 1 })
    expect(
      (await app.call('findings.list', { ...page, show: 'open' })).items.map(({ kind }) => kind === 'gap')
    ).toEqual([false, true])
    await app.call('findings.decide', { id: 1, verdict: 'incident', reason: 'Seen.' })
    await propose()
    expect((await app.call('proposal.links', { ...page, search: 's7_download' })).total).toBe(0)
  })

  it('carries the approval of a held link over to later proposals', async () => {
    const { app, add, propose, approve, logged } = await youngSite()
    const { id, transfer } = await propose()
    expect(transfer.heldLinks).toBe(1)
    for (const approved of [true, false, true]) await app.call('proposal.decideLink', { id, link: download, approved })
    expect((await logged('sensitive link')).map(({ type }) => type)).toEqual(['approved', 'held again', 'approved'])

    expect(await approve(await propose())).toMatchObject({
      transfer: { heldLinks: 0 },
      approvals: [{ ...download, person }]
    })
    await add('maintenance.csv', downloadLog(4))
    expect(await app.call('findings.check', {})).toMatchObject({ events: 1 })
    expect(
      (await app.call('findings.list', { ...page, show: 'open' })).items.map(({ kind }) => kind === 'gap')
    ).toEqual([true])
  })

  it('ranks a useless source last with a warning, and takes nothing from it', async () => {
    const { app, write, source } = await youngSite()
    const path = write('bakery.csv', 'source,relation,target\noven,heats,bread\nbaker,kneads,dough\n')
    const bakery = await app.call('sources.add', { path, name: 'Bakery', acceptUnsigned: true })
    const ranked = await app.call('sources.rank', { period })
    expect(ranked.map(({ name, warning }) => [name, warning])).toEqual([
      ['Vendor', null],
      ['Bakery', expect.stringContaining('would not help')]
    ])
    const { transfer } = await app.call('transfer.run', { sources: [bakery.id, source], period })
    expect(Object.fromEntries(transfer.fits.map(({ name, addedLinks }) => [name, addedLinks]))).toEqual({
      'Bakery (unsigned)': 0,
      'Vendor (unsigned)': ranked[0].summary.addedLinks
    })
  })

  it('confirms what the site goes on to show, and retires what it should have shown for good', async () => {
    const { app, add, propose, approve } = await youngSite()
    await approve(await propose())
    await add('later.csv', siteLog(3, 40))
    const { counts, items } = await app.call('baselines.review', { show: 'overdue', ...page })
    expect(counts.confirmed).toBeGreaterThan(5)
    expect(items.map(({ target }) => target)).toContain('vendor-only')

    expect((await approve(await propose())).changes.retired).toBe(counts.overdue)
    await propose()
    expect((await app.call('proposal.links', { ...page, search: 'vendor-only' })).total).toBe(0)
  })
})
