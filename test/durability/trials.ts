// Each step is first taken undisturbed. After any mishap the workspace must be just as before it, or just as after it.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { MIGRATIONS } from '../../src-main/store/migrate.ts'
import { Workspace } from '../../src-main/store/workspace.ts'
import { eventTable, foundSite, LATER_MIGRATIONS, signedIn, takeStep, writeIn, type Step } from './site.ts'
import { alteredIn, stateOf } from './state.ts'

const VICTIM = join(import.meta.dirname, 'victim.ts')
const PAGE = 4096

/** When each word was said, in milliseconds. */
type Said = Map<string, number>
export type Ending = 'undone' | 'stored' | 'acknowledged'

/** The first argument is the room in bytes, and the third a folder to mount on. */
const ON_SMALL_DISK = `room=$1 site=$2 disk=$3; shift 3; mount -t tmpfs -o size=$room tmpfs "$disk" &&
  cp -r "$site/." "$disk" && "$@"; rm -r "$site"; cp -r "$disk" "$site"`
const UNDER_SIZE_LIMIT = 'ulimit -f $1; shift; exec "$@"'

export const canMount = (folder: string): boolean =>
  spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'tmpfs', folder]).status === 0

async function run([program, ...args]: string[], kill?: { after: string; ms: number }): Promise<Said> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const said: Said = new Map()
  createInterface({ input: child.stdout }).on('line', (word) => {
    said.set(word, performance.now())
    if (word === kill?.after) setTimeout(() => child.kill('SIGKILL'), kill.ms)
  })
  const [, signal] = (await once(child, 'close')) as [number, string | null]
  if (signal === 'SIGKILL') said.set('killed', performance.now())
  return said
}

export class Trials {
  readonly #folder: string
  readonly #site: string
  readonly #template: string
  readonly #undisturbed = new Map<Step, { said: Said; after: string }>()
  #before = ''
  #betweenMigrations = ''

  private constructor(folder: string) {
    this.#folder = folder
    this.#site = join(folder, 'site')
    this.#template = join(folder, 'template')
  }

  static async in(folder: string): Promise<Trials> {
    const trials = new Trials(folder)
    const app = await foundSite(trials.#template, folder)
    await takeStep.transfer(app, '', {})
    await app.close()
    writeIn(folder, 'more.csv', eventTable(48, 248, 100))
    trials.#before = stateOf(trials.#template)
    trials.#reset()
    trials.#migrate(1)
    trials.#betweenMigrations = stateOf(trials.#site)
    return trials
  }

  /** Kills it `share` of the way through the step, or through its storing. Null if it had ended by then. */
  async kill(step: Step, after: 'begun' | 'storing', share: number): Promise<Ending | null> {
    const { said: usual } = await this.#usual(step)
    this.#reset()
    const said = await run(this.#victim(step), { after, ms: share * (usual.get('done')! - usual.get(after)!) })
    assert.ok(said.has('killed') || said.has('done'), [...said.keys()].join())
    const ending = await this.#judge(step, said)
    return said.has('killed') ? ending : null
  }

  /** With `spare` bytes left on a disk of its own or, where none can be mounted, as the limit of a file's size. */
  async fillDisk(step: Step, spare: number): Promise<Ending> {
    await this.#usual(step)
    this.#reset()
    const disk = join(this.#folder, 'disk')
    mkdirSync(disk, { recursive: true })
    const used = readdirSync(this.#site, { recursive: true, encoding: 'utf8' })
      .map((name) => statSync(join(this.#site, name)))
      .reduce((total, stats) => total + (stats.isFile() ? Math.ceil(stats.size / PAGE) * PAGE : 0), 0)
    const said = await run(
      canMount(disk)
        ? [
            'unshare',
            '-Urm',
            'sh',
            '-c',
            ON_SMALL_DISK,
            'sh',
            `${used + spare}`,
            this.#site,
            disk,
            ...this.#victim(step, disk)
          ]
        : ['sh', '-c', UNDER_SIZE_LIMIT, 'sh', `${Math.floor(spare / 512)}`, ...this.#victim(step)]
    )
    const words = [...said.keys()].join()
    assert.match(words, /done$|refused: The disk (is full|could not be read or written)/)
    const ending = await this.#judge(step, said)
    assert.notEqual(ending, 'stored', `it was stored, and yet it said ${words}`)
    return ending
  }

  /** Two programs take the same step at once. Gives what each said last. */
  async race(step: Exclude<Step, 'transfer'>): Promise<string[]> {
    const { after } = await this.#usual(step)
    this.#reset()
    const both = await Promise.all([run(this.#victim(step)), run(this.#victim(step))])
    const state = stateOf(this.#site)
    if (step !== 'import') assert.equal(state, after)
    else {
      const app = await signedIn(this.#site)
      const imports = await app.call('imports.list', {})
      await app.close()
      // The second finds every record a duplicate.
      assert.deepEqual(
        imports.slice(1).map(({ receipt }) => receipt.used),
        [20_000, 0]
      )
    }
    return both.map((said) => [...said.keys()].at(-1)!).sort()
  }

  async #judge(step: Step, said: Said): Promise<Ending> {
    const { after } = await this.#usual(step)
    const state = stateOf(this.#site)
    if (said.has('done')) assert.equal(state, after, `an acknowledged ${step} was lost`)
    const whole = [this.#before, after, ...(step === 'migration' ? [this.#betweenMigrations] : [])]
    assert.ok(whole.includes(state), `the ${step} is half done`)
    if (step === 'migration') {
      const backups = join(this.#site, 'backups')
      const kept = existsSync(backups) ? readdirSync(backups) : []
      assert.ok(state === this.#before || kept.length, 'it migrated without a backup')
      for (const name of kept) assert.equal(stateOf(this.#site, join('backups', name)), this.#before)
      this.#migrate()
      assert.equal(stateOf(this.#site), after)
    } else {
      await (await signedIn(this.#site)).close()
      assert.deepEqual(await alteredIn(this.#site), [])
    }
    return said.has('done') ? 'acknowledged' : state === after ? 'stored' : 'undone'
  }

  async #usual(step: Step): Promise<{ said: Said; after: string }> {
    if (!this.#undisturbed.has(step)) {
      this.#reset()
      const said = await run(this.#victim(step))
      assert.deepEqual([...said.keys()], ['begun', 'storing', 'done'])
      const after = stateOf(this.#site)
      assert.notEqual(after, this.#before)
      this.#undisturbed.set(step, { said, after })
    }
    return this.#undisturbed.get(step)!
  }

  #migrate(steps?: number): void {
    Workspace.open(this.#site, 'command line', [...MIGRATIONS, ...LATER_MIGRATIONS.slice(0, steps)]).close()
  }

  #victim(step: Step, site = this.#site): string[] {
    return [process.execPath, VICTIM, step, site, join(this.#folder, 'more.csv')]
  }

  #reset(): void {
    rmSync(this.#site, { recursive: true, force: true })
    cpSync(this.#template, this.#site, { recursive: true })
  }
}
