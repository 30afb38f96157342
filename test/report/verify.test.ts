import { spawnSync } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { describe, expect, it } from 'vitest'
import { formatFingerprint } from '#shared/fingerprint.ts'
import { hasPassed, outcomeInWords } from '#shared/verification.ts'
import { inspect } from '../../src-main/app/verify/inspect.ts'
import { encodePackage } from '../../src-main/exchange/package.ts'
import { fingerprintOf, publicKeyOf } from '../../src-main/exchange/signing.ts'
import { renderReport } from '../../src-main/report/report.ts'
import { verifyReport } from '../../src-main/report/verify.ts'
import { baselineNetworkId } from '../../src-main/store/baselines.ts'
import { loadNetwork } from '../../src-main/store/networks.ts'
import { Workspace } from '../../src-main/store/workspace.ts'
import { hours, passphrase, person, routine, row, temporaryFolder } from '../app/fixtures.ts'
import { newApp, newSite, page } from '../app/site.ts'
import { exampleContent, KEY } from './example.ts'

const ROOT = join(import.meta.dirname, '../..')
const keyPassphrase = 'a key for reports'
const hasTools = ['openssl version', 'sha256sum --version'].every((line) => spawnSync('sh', ['-c', line]).status === 0)

async function writtenReport(key = KEY) {
  const { folder, path, write } = temporaryFolder()
  const files = await renderReport(exampleContent(), key)
  for (const { name, bytes } of files) write(name, bytes)
  return { folder, path, write, files }
}

const flipped = (bytes: Uint8Array, at = bytes.length >> 1) => Uint8Array.from(bytes).with(at, bytes[at] ^ 1)

describe('a report', { timeout: 60_000 }, () => {
  it('names any file that is changed, missing or added', async () => {
    const { folder, path, write, files } = await writtenReport()
    const altered = async () => (await verifyReport(folder)).altered
    expect(await altered()).toEqual([])
    for (const { name, bytes } of files) {
      for (const changed of [flipped(bytes), Buffer.concat([bytes, Buffer.from('\n')]), '']) {
        write(name, changed)
        expect((await altered())[0]).toContain(name)
      }
      rmSync(path(name))
      expect(await altered()).toEqual([`${name} is missing.`])
      write(name, bytes)
    }
    write('notes.txt', '')
    mkdirSync(path('more'))
    expect((await altered()).sort()).toEqual(['more has been added.', 'notes.txt has been added.'])
  })

  it('that is signed again with another key has another signer', async () => {
    const { folder } = await writtenReport(generateKeyPairSync('ed25519').privateKey)
    const verification = await newApp(folder).call('reports.verify', {
      path: folder,
      fingerprint: fingerprintOf(publicKeyOf(KEY))
    })
    expect(hasPassed(verification)).toBe(false)
    expect(outcomeInWords(verification)).toContain('is not signed with the key')
  })

  it.runIf(hasTools)("is checked by the commands in the auditor's guide", async () => {
    const { folder, write, files } = await writtenReport()
    const [, commands] = /```sh\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/auditor.md'), 'utf8'))!
    const run = () => spawnSync('sh', ['-ec', commands], { cwd: folder, encoding: 'utf8' })
    const { status, stdout } = run()
    expect(status).toBe(0)
    expect(stdout.slice(0, 64)).toBe(fingerprintOf(publicKeyOf(KEY)))
    expect(stdout).toContain(`${(await verifyReport(folder)).signed!.sha256}  manifest.json`)
    for (const { name, bytes } of files) {
      write(name, flipped(bytes))
      expect(run().status, name).not.toBe(0)
      write(name, bytes)
    }
  })
})

it('signs reports in a line, and finds what is altered in their workspace', { timeout: 120_000 }, async () => {
  const { app, add, approve, workspace, path, write, folder } = await newSite()
  const [{ sha256 }] = (await add('young.csv', ...routine(0, 4))).imports
  await approve(hours(0, 4))
  await add('later.csv', ...routine(4, 9), row(5, 'laptop', 'writes', 'plc1'))
  await app.call('findings.check', {})
  const create = (request: object) => app.call('reports.create', { path: path('reports'), ...request })
  const listOf = (report: { folder: string }, name: string) => readFileSync(join(report.folder, name), 'utf8')

  await expect(create({})).rejects.toThrow('needs a passphrase')
  const first = await create({ keyPassphrase, period: hours(0, 4) })
  expect([first.findings, listOf(first, 'inputs.csv').includes('later.csv')]).toEqual([0, false])
  await expect(create({ keyPassphrase: 'not the right one' })).rejects.toThrow("not the site key's passphrase")
  expect((await app.call('audit.list', page)).items).toContainEqual(
    expect.objectContaining({ category: 'site key', result: 'failed' })
  )
  cpSync(workspace, path('older'), { recursive: true })

  const { fingerprint } = await app.call('reports.replaceKey', { keyPassphrase: 'after it was lost' })
  const second = await create({ keyPassphrase: 'after it was lost' })
  expect(listOf(second, 'findings.csv')).toContain('laptop')
  expect(JSON.parse(listOf(second, 'manifest.json'))).toMatchObject({
    predecessor: { number: 1, manifest: first.sha256, fingerprint: first.fingerprint }
  })
  expect(await app.call('reports.verify', { path: first.folder })).toMatchObject({ altered: [], standing: 'site key' })
  await app.close()

  // The other door gives the same report, and checks one with no workspace.
  const env = { ...process.env, PLUMBLINE_PASSPHRASE: passphrase, PLUMBLINE_SITE_KEY_PASSPHRASE: 'after it was lost' }
  const command = (...args: string[]) =>
    spawnSync(process.execPath, [join(ROOT, 'src-main/cli/main.ts'), ...args], { env, encoding: 'utf8' })
  expect(command('report', '--workspace', workspace, '--person', person, '--out', path('third')).stderr).toBe('')
  const third = { folder: join(path('third'), readdirSync(path('third'))[0]) }
  for (const name of ['findings.json', 'inputs.csv', 'gaps.csv', 'baselines.csv'])
    expect(listOf(third, name)).toBe(listOf(second, name))
  expect(command('verify', third.folder).stdout).toContain('intact, signer unknown')
  const withFingerprint = ['--fingerprint', formatFingerprint(fingerprint).toUpperCase()]
  expect(command('verify', workspace, '--report', third.folder, ...withFingerprint).status).toBe(0)
  const cutBack = command('verify', path('older'), '--report', third.folder)
  expect([cutBack.status, cutBack.stdout]).toEqual([2, expect.stringContaining('has been cut back')])

  const task = { door: 'window', onProgress: () => undefined } as never
  const alteredBy = async (sql: string, change?: (copy: string) => void) => {
    const copy = join(folder, 'copy')
    rmSync(copy, { recursive: true, force: true })
    cpSync(workspace, copy, { recursive: true })
    const db = new Sqlite(join(copy, 'workspace.sqlite'))
    const triggers = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all() as string[]
    db.exec(
      `PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; ${triggers.map((name) => `DROP TRIGGER ${name};`).join('')} ${sql}`
    ).close()
    change?.(copy)
    return (await inspect({ path: copy }, task)).altered.join(' ')
  }
  expect(await alteredBy('')).toBe('')
  const signedOver = (JSON.parse(listOf(third, 'manifest.json')) as { log: { entries: number } }).log.entries
  for (let id = 1; id <= signedOver + 1; id++) {
    const fields = ['source', 'category', 'type', 'subject', 'result', 'person', 'detail', 'hash']
    const edit = id % 9 ? `${fields[(id % 9) - 1]} = 'other'` : 'at = at + 1'
    expect(await alteredBy(`UPDATE audit SET ${edit} WHERE id = ${id}`)).toContain(
      `Entry ${id} of the audit log has been changed`
    )
    expect(await alteredBy(`DELETE FROM audit WHERE id = ${id}`)).toContain(`Entry ${id} of the audit log is missing`)
    const swap = `UPDATE audit SET id = -id WHERE id IN (${id - 1}, ${id}); UPDATE audit SET id = ${2 * id - 1} + id WHERE id < 0`
    if (id > 1) expect(await alteredBy(swap)).toContain(`Entry ${id} of the audit log has been changed or moved`)
  }
  const cut = `DELETE FROM audit WHERE id >= ${signedOver}; DELETE FROM sqlite_sequence WHERE name = 'audit'`
  expect(await alteredBy(cut)).toContain(`ends at entry ${signedOver - 1}, but report 3 was signed over ${signedOver}`)
  for (const sql of [
    "UPDATE baselines SET approved_by = 'Other'",
    "UPDATE networks SET plnet = x'00'",
    'DELETE FROM models'
  ])
    expect(await alteredBy(sql)).toBe('Baseline 1 differs from its hash in the audit log.')
  expect(await alteredBy('DELETE FROM reports WHERE id = 2')).toContain('Report 2 is in the audit log, but is missing')
  const kept = (copy: string) => join(copy, 'inputs', `${sha256}.gz`)
  expect(await alteredBy('', (copy) => writeFileSync(kept(copy), gzipSync('other')))).toMatch(/young\.csv.*changed/)
  expect(await alteredBy('', (copy) => writeFileSync(kept(copy), 'other'))).toMatch(/young\.csv.*changed/)
  expect(await alteredBy('', (copy) => rmSync(kept(copy)))).toMatch(/young\.csv.*missing/)

  const db = Workspace.open(workspace, 'window')
  const label = { vendor: 'Vendor', product: 'Pump', version: '1', notes: '', anonymised: false, signedAt: 0 }
  const bytes = encodePackage(loadNetwork(db, baselineNetworkId(db, 1)), label, KEY)
  db.close()
  expect(await inspect({ path: write('pump.plpkg', bytes) }, task)).toMatchObject({
    altered: [],
    signer: { name: 'Vendor Pump 1' }
  })
  for (const at of [0, 30, bytes.length - 100, bytes.length - 1])
    expect((await inspect({ path: write('pump.plpkg', flipped(bytes, at)) }, task)).altered).toHaveLength(1)
})
