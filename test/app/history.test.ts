import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { applyRetention, retentionOf } from '../../src-main/store/retention.ts'
import { Workspace } from '../../src-main/store/workspace.ts'
import { eventTable, hourAt, LEARNED, quickApp, signedIn } from '../durability/site.ts'
import { alteredIn, stateOf } from '../durability/state.ts'
import { ALL, signalTable, siteWithPast, strayEvent } from '../formats/history.ts'
import { everythingIn, temporaryFolder } from './fixtures.ts'

const original = mkdtempSync(join(tmpdir(), 'plumbline-'))
afterAll(() => rmSync(original, { recursive: true, force: true }))
await (await siteWithPast(join(original, 'site'), original)).close()

const days = (from: number, until: number) => ({ from: hourAt(24 * from), until: hourAt(24 * until) })

async function copyOfSite() {
  const files = temporaryFolder()
  const workspace = files.path('site')
  cpSync(join(original, 'site'), workspace, { recursive: true })
  const app = await signedIn(workspace)
  const db = new Sqlite(join(workspace, 'workspace.sqlite'))
  onTestFinished(() => app.close().then(() => void db.close()))
  const findings = async () => (await app.call('findings.list', { ...ALL, show: 'all' })).items
  const outcomes = async () => (await app.call('history.reproduce', {})).map(({ outcome }) => outcome)
  return { ...files, workspace, app, db, findings, outcomes }
}

it('lets no statement change a baseline', async () => {
  const { db } = await copyOfSite()
  db.pragma('foreign_keys = OFF')
  for (const table of ['baselines', 'models', 'networks'])
    for (const sql of [
      `DELETE FROM ${table}`,
      `UPDATE ${table} SET rowid = 9`,
      `REPLACE INTO ${table} SELECT * FROM ${table}`
    ])
      expect(() => db.exec(sql), sql).toThrow(/cannot be changed/)
})

it('compares, checks again, restores and reproduces', async () => {
  const { app, write, findings, outcomes, db, workspace } = await copyOfSite()
  const { id } = await app.call('transfer.run', { sources: [1], period: LEARNED })
  await app.call('proposal.approve', { id })
  const added = await app.call('history.compare', { from: 1, to: 2, show: 'added', ...ALL })
  expect(added).toMatchObject({ items: [{ source: 'historian', origin: 'accepted' }], counts: { added: 1 } })
  expect((await app.call('history.compare', { from: 2, to: 1, show: 'removed', ...ALL })).items).toEqual(added.items)

  // Under baseline 2 the historian is normal.
  const fourthDay = eventTable(72, 96, 4, strayEvent(81.1, 'historian', 'reads', 'plc-2'))
  await app.call('imports.add', { path: write('fourth-day.csv', fourthDay) })
  await app.call('imports.add', { path: write('fourth-day-sensors.csv', signalTable(72, 96)) })
  const asked = { baseline: 1, period: days(2, 4), keep: true }
  await app.call('findings.check', {})
  const before = await findings()
  const third = await app.call('history.recheck', { ...asked, period: days(2, 3) })
  expect(third.filed).toBe(0)
  expect(third.findings.flatMap(({ decision }) => decision?.verdict ?? []).sort()).toEqual(['accept', 'dismiss'])
  const fourth = { ...asked, period: days(3, 4) }
  const shown = await app.call('history.recheck', { ...fourth, keep: false })
  expect(shown.findings.filter(({ stored }) => stored === null)).toMatchObject([
    { summary: expect.stringMatching(/historian/) as string }
  ])
  expect(await findings()).toEqual(before)
  expect((await app.call('history.recheck', fourth)).filed).toBe(1)
  expect((await app.call('history.recheck', fourth)).filed).toBe(0)
  expect(await findings()).toHaveLength(before.length + 1)

  const restored = await app.call('baselines.restore', { number: 1, reason: 'Accepted in error' })
  expect(restored).toMatchObject({ number: 3, restores: 1, approvedBy: 'Approver' })
  const { counts } = await app.call('history.compare', { from: 1, to: 3, show: 'added', ...ALL })
  expect(counts).toEqual({ added: 0, removed: 0, changed: 0 })
  const accepted = before.find(({ decision }) => decision?.verdict === 'accept')!
  await app.call('findings.decide', { id: accepted.id, verdict: 'incident', reason: 'Not ours' })
  await expect(app.call('baselines.restore', { number: 2, reason: 'Back' })).rejects.toThrow(/historian reads plc-2/)

  expect(await alteredIn(workspace)).toEqual([])

  await app.call('settings.setBudget', { budget: 0.1 })
  expect(await outcomes()).toEqual(['agrees', 'agrees', 'agrees'])
  db.exec(`UPDATE findings SET headline = json_set(headline, '$.score', 0) WHERE id = ${accepted.id}`)
  db.exec("UPDATE sightings SET body = json_set(body, '$.summary', 'Nothing') WHERE in_check = 3")
  expect(await outcomes()).toEqual(['differs', 'agrees', 'differs'])
})

it("finds an entity's links and hours in a period", async () => {
  const { app } = await copyOfSite()
  const { items, activity } = await app.call('history.search', { entity: 'PLC-0', period: days(2, 3), ...ALL })
  expect(items).toMatchObject([
    { source: 'panel', count: 24, hours: 24, first: hourAt(48), last: hourAt(71) },
    { source: 'laptop', count: 1 }
  ])
  expect(activity.filter(({ events }) => events !== 1)).toEqual([{ start: hourAt(50), events: 2 }])
})

it('backs up amid a write, restores only what is whole, and overwrites nothing', async () => {
  const { app, db, path, workspace } = await copyOfSite()
  const before = stateOf(workspace)
  await expect(app.call('backups.create', { path: workspace })).rejects.toThrow(/lost with it/)
  db.exec('BEGIN IMMEDIATE; DELETE FROM buckets')
  const onProgress = ({ stage }: { stage: string }) => void (stage === 'Storing' && db.exec('ROLLBACK'))
  const { folder, lost } = await app.call('backups.create', { path: path('stick') }, { onProgress })
  expect(lost).toEqual([])

  const stranger = quickApp(path('.'))
  await stranger.call('backups.restore', { path: folder, into: path('restored') })
  expect(stateOf(path('restored'))).toBe(before)
  expect(everythingIn(path('restored')).files).toEqual(everythingIn(workspace).files)
  await expect(stranger.call('backups.restore', { path: folder, into: workspace })).rejects.toThrow(/workspace already/)

  const input = join('inputs', readdirSync(join(folder, 'inputs'))[0])
  for (const place of [folder, workspace]) writeFileSync(join(place, input), 'changed')
  await expect(stranger.call('backups.restore', { path: folder, into: path('other') })).rejects.toThrow(/changed/)
  expect(readdirSync(path('other'))).toEqual([])
  expect((await app.call('backups.create', { path: path('stick') })).lost).toHaveLength(1)
})

it('drops old inputs, but none that an open finding or a check needs', async () => {
  const { app, workspace, write, findings, outcomes } = await copyOfSite()
  const store = Workspace.open(workspace, 'window')
  onTestFinished(() => store.close())
  const inAYear = Date.now() + 365 * 86_400_000
  const dropped = async () => {
    await applyRetention(store, inAYear)
    const details = store.all<{ detail: string }>("SELECT detail FROM audit WHERE type = 'dropped'")
    return details.map(({ detail }) => detail.split(',')[0]).sort()
  }
  await app.call('imports.add', { path: write('unchecked.csv', eventTable(72, 96, 4)) })
  expect(await dropped()).toEqual([])
  expect(await app.call('retention.set', { days: 30 })).toEqual({ days: 30, dropped: 0, spared: 0 })
  expect(await dropped()).toEqual(['days.csv', 'sensors.csv'])
  expect(retentionOf(store, inAYear)).toMatchObject({ dropped: 2, spared: 3 })
  expect(readdirSync(join(workspace, 'inputs'))).toHaveLength(4)
  expect(await outcomes()).toEqual(['agrees'])

  const ids = (await findings()).filter(({ decision }) => !decision).map(({ id }) => id)
  await app.call('findings.decideMany', { ids, verdict: 'dismiss', reason: 'Seen' })
  expect(await dropped()).toEqual(['days.csv', 'sensors.csv', 'third-day-sensors.csv', 'third-day.csv'])
  expect(await app.call('history.reproduce', {})).toMatchObject([
    { outcome: 'not replayed', notes: [expect.stringMatching(/retention has dropped/)] }
  ])
  const again = await app.call('imports.add', { path: join(original, 'days.csv') })
  expect(again.imports[0].receipt.used).toBe(192)
  expect(retentionOf(store).dropped).toBe(3)
  expect(await alteredIn(workspace)).toEqual([])
  rmSync(join(workspace, 'inputs', `${again.imports[0].sha256}.gz`))
  expect(await alteredIn(workspace)).toEqual([expect.stringMatching(/days\.csv.* is missing/)])
})
