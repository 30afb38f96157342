import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { requests, type Method } from '#shared/api.ts'
import { createApp, type App } from '../../src-main/app/app.ts'
import { ACCESS } from '../../src-main/app/roles.ts'
import { everythingIn, founder, passphrase, routine, temporaryFolder } from './fixtures.ts'
import { newApp, newSite, person, reopened } from './site.ts'

const METHODS = Object.keys(requests) as Method[]
const ANOTHER = 'a quite différent one'

const logOf = async (app: App, category: string) =>
  (await app.call('audit.list', { offset: 0, limit: 500 })).items.filter((one) => one.category === category).reverse()
const signIn = (app: App, name: string, secret = passphrase) => app.call('people.signIn', { name, passphrase: secret })

describe('roles', () => {
  it.each([
    ['nobody', ['auditor', 'operator', 'approver']],
    ['auditor', ['operator', 'approver']],
    ['operator', ['approver']]
  ] as const)('refuse and log every method that %s lacks', async (who, lacking: readonly string[]) => {
    const { app, becomes, workspace } = await newSite()
    await (who === 'nobody' ? app.call('people.signOut', {}) : becomes(who))
    const methods = METHODS.filter((method) => lacking.includes(ACCESS[method]))
    const before = everythingIn(workspace)
    for (const method of methods) await expect(app.call(method, {}), method).rejects.toThrow(/signed in|needs an/)
    expect(everythingIn(workspace)).toEqual(before)
    await signIn(app, person)
    expect(await logOf(app, 'access')).toMatchObject(
      methods.map((method) => ({
        result: 'failed',
        person: who === 'nobody' ? '' : `The ${who}`,
        detail: expect.stringContaining(method) as unknown
      }))
    )
  })

  it('keep changes from auditors, and approvals from operators, whatever the table says', () => {
    const changes = /\.(add|remove|change$|decide|reopen|undo|set[A-Z]|reset|load|run|strike$|discard|choose|check$)/
    for (const method of METHODS.filter((name) => changes.test(name)))
      expect(['operator', 'approver'], method).toContain(ACCESS[method])
    for (const method of ['proposal.approve', 'proposal.decideLink', 'people.add', 'people.change'] as const)
      expect(ACCESS[method]).toBe('approver')
  })

  it('log a job, done or failed, under who started it', async () => {
    const { app, add, becomes, path } = await newSite()
    await becomes('operator')
    await expect(app.call('imports.add', { path: path('missing.csv') })).rejects.toThrow('no such file')
    await Promise.all([add('a.csv', ...routine(0, 1)), signIn(app, person)])
    expect(await logOf(app, 'import')).toMatchObject([{ person: 'The operator', result: 'done', source: 'window' }])
    expect(await logOf(app, 'attempt')).toMatchObject([
      { person: 'The operator', result: 'failed', type: 'imports.add' }
    ])
  })

  it('change at once in another program, and keep the last approver', async () => {
    const { app, becomes, folder, workspace } = await newSite()
    const other = await reopened(folder, workspace)
    for (const change of [{ role: 'operator' }, { disabled: true }])
      await expect(app.call('people.change', { name: person, ...change })).rejects.toThrow('last approver')
    await becomes('approver')
    await expect(app.call('people.add', { name: 'the  APPROVER', role: 'auditor', passphrase })).rejects.toThrow(
      'already'
    )
    await app.call('people.change', { name: person, role: 'auditor' })
    await expect(other.call('settings.resetPack', {})).rejects.toThrow('is an auditor')
    await app.call('people.change', { name: person, disabled: true })
    await expect(other.call('imports.list', {})).rejects.toThrow('Nobody is signed in')
    await expect(signIn(other, person)).rejects.toThrow('disabled')
  })
})

describe('passphrases', () => {
  it('are guessed slowly, even side by side or in a new program, and never stored', async () => {
    const { app, folder, workspace } = await newSite()
    vi.useFakeTimers({ toFake: ['Date'] })
    onTestFinished(() => void vi.useRealTimers())
    await expect(signIn(app, ANOTHER)).rejects.toThrow('wrong')
    await Promise.allSettled([1, 2, 3, 4].map((n) => signIn(app, person, `${ANOTHER} ${n}`)))
    await expect(reopened(folder, workspace)).rejects.toThrow('Wait 5 seconds')
    vi.setSystemTime(Date.now() + 5000)
    await expect(signIn(app, person, ANOTHER)).rejects.toThrow('wrong')
    await expect(signIn(app, person)).rejects.toThrow('Wait 10 seconds')
    vi.setSystemTime(Date.now() + 10_000)
    await signIn(app, person.toUpperCase())
    const [unknown, ...own] = await logOf(app, 'sign-in')
    expect(unknown).toMatchObject({ person: '', result: 'failed' })
    expect(own.map(({ type }) => type).join()).toBe(
      'rejected,rejected,rejected,too soon,too soon,rejected,too soon,accepted'
    )
    expect(new Set(own.map((entry) => entry.person))).toEqual(new Set([person]))
    for (const file of readdirSync(workspace).filter((name) => name.startsWith('workspace.sqlite')))
      for (const secret of [passphrase, ANOTHER])
        expect(readFileSync(join(workspace, file)).includes(secret)).toBe(false)
  })

  it('are changed by their owner, or reset by an approver', async () => {
    const { app, becomes } = await newSite()
    await expect(app.call('people.resetPassphrase', { name: person, passphrase: ANOTHER })).rejects.toThrow('else')
    await becomes('auditor')
    const change = (current: string, next = ANOTHER) =>
      app.call('people.changePassphrase', { current, passphrase: next })
    await expect(change('not the current one')).rejects.toThrow('wrong')
    await expect(change(passphrase, 'short')).rejects.toThrow('12 characters')
    await change(passphrase)
    await expect(signIn(app, 'The auditor')).rejects.toThrow('wrong')
    await signIn(app, 'The auditor', ANOTHER.normalize('NFD'))
    await signIn(app, person)
    await app.call('people.resetPassphrase', { name: 'The auditor', passphrase })
    await signIn(app, 'The auditor')
    expect((await logOf(app, 'person')).slice(-2)).toMatchObject([
      { type: 'passphrase changed', person: 'The auditor' },
      { type: 'passphrase reset', person, detail: 'The auditor' }
    ])
  })

  it("are recovered by the code, once, and only an approver's", async () => {
    const { folder, path } = temporaryFolder()
    const app = newApp(folder)
    const site = { path: path('site'), site: 'North', timeZone: 'UTC', ...founder }
    const { recoveryCode } = await app.call('workspace.create', site)
    await app.call('people.add', { name: 'Shift', role: 'operator', passphrase })
    expect((await app.call('workspace.open', { path: site.path })).person).toBeNull()
    const recover = (name: string, code: string) => app.call('people.recover', { name, code, passphrase: ANOTHER })
    await expect(recover('Shift', recoveryCode)).rejects.toThrow('approver')
    const next = await recover(person, recoveryCode.toLowerCase().replaceAll('-', ' '))
    await expect(recover(person, recoveryCode)).rejects.toThrow('wrong or used')
    await signIn(app, person, ANOTHER)
    const renewed = await app.call('people.renewRecoveryCode', {})
    await expect(recover(person, next.recoveryCode)).rejects.toThrow('wrong or used')
    await recover(person, renewed.recoveryCode)
    expect((await logOf(app, 'person')).at(-1)).toMatchObject({ type: 'passphrase recovered', person })
  })

  it('cost 128 MB a guess by default', async () => {
    const { folder, path } = temporaryFolder()
    const app = createApp({ door: 'window', dataFolder: folder })
    onTestFinished(() => app.close())
    await app.call('workspace.create', { path: path('site'), site: 'North', timeZone: 'UTC', ...founder })
    expect(JSON.stringify(everythingIn(path('site')).rows).match(/"scrypt:131072:/g)).toHaveLength(2)
  })
})
