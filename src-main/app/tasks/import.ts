import { isDeepStrictEqual } from 'node:util'
import { describeProblem, type Problem } from '#shared/errors.ts'
import { clockOf, isSameClock } from '#shared/feeds.ts'
import type { Delivery, ReadSettings } from '#shared/workspace.ts'
import { appendAudit } from '../../store/audit.ts'
import { feedLike, feedNamed, getFeed, putFeed, type NamedClock } from '../../store/feeds.ts'
import { keptImports, lastImport, type KeptImport } from '../../store/imports.ts'
import { keepInput } from '../../store/inputs.ts'
import { rememberedMappings } from '../../store/mappings.ts'
import { gather, nothingUsable, type FoundFile } from '../files/gather.ts'
import { openInputs } from '../files/open.ts'
import { OPENING, refuseLearned } from '../files/read.ts'
import { Copier } from '../imports/copier.ts'
import { patternOf, signsOf, suggestedName } from '../imports/feed-signs.ts'
import {
  EVENTS_ONLY,
  learnCandidates,
  storeAgain,
  storeLearned,
  type Candidate,
  type Learned
} from '../imports/take-in.ts'
import { stretch } from '../progress.ts'
import { store, type Task } from './task.ts'

export interface ImportOrder {
  path: string | string[]
  /** Only what the person said. The rest comes from each file's feed, or else from the site. */
  given: Partial<ReadSettings>
  feed?: string
  simulated?: boolean
}

/** `twin` is an earlier import of the very same bytes. */
type Arrival = Candidate & { twin?: KeptImport }

/** Settings with nothing that is unsaid, so that they can be compared. */
const essenceOf = (settings: ReadSettings): unknown => JSON.parse(JSON.stringify({ ...settings, ...clockOf(settings) }))

class Importer {
  readonly #order: ImportOrder
  readonly #task: Task
  readonly #copier: Copier
  #remembered: ReadSettings['remembered']

  constructor(order: ImportOrder, task: Task, copier: Copier) {
    const said = Object.entries<unknown>(order.given).filter(([, value]) => value !== undefined)
    this.#order = { ...order, given: Object.fromEntries(said) }
    this.#task = task
    this.#copier = copier
  }

  /** Null if another import was stored meanwhile, so that these must be compared with it too. */
  async attempt(files: FoundFile[], unopened: Problem[]): Promise<Delivery | null> {
    const { workspace, scratch, onProgress } = this.#task
    const { kept, last } = workspace.read(() => ({ kept: keptImports(workspace), last: lastImport(workspace) }))
    const arrivals: Arrival[] = []
    for (const file of files) arrivals.push(...(await this.#arrivalsOf(file, kept, arrivals)))
    const learn = (): ReturnType<typeof learnCandidates> =>
      learnCandidates(workspace, arrivals, kept, {
        scratch,
        onProgress: stretch(onProgress, OPENING, 1),
        onUsable: (file) => void this.#copier.copyOf(file)
      })

    let result = await learn()
    // A file's feed is first guessed from its name, and known once its format and host are.
    const misread = result.learned.filter(
      (one) => !(one.file as Arrival).twin && !isSameClock(one.file.settings, this.#feedOf(one).clock)
    )
    for (const one of misread) one.file.settings = this.#settingsIn(this.#feedOf(one))
    if (misread.length) result = await learn()

    const { learned, relearned, refused } = result
    if (!learned.length) return { imports: [], refused }
    onProgress({ stage: 'Keeping a copy', fraction: 1 })
    const copies = await Promise.all(learned.map(({ file }) => this.#copier.copyOf(file)))
    return store(this.#task, () => {
      if (lastImport(workspace) !== last) return null
      const { simulated = false } = this.#order
      const feeds = learned.map((one) => this.#feedOf(one))
      const imports = learned.map((one, i) =>
        storeLearned(workspace, one, { ...copies[i], feed: putFeed(workspace, feeds[i]), simulated })
      )
      for (const one of relearned) storeAgain(workspace, one)
      for (const problem of [...unopened, ...refused])
        appendAudit(workspace, {
          category: 'import',
          type: 'refused',
          result: 'failed',
          detail: describeProblem(problem)
        })
      for (const copy of new Set(copies)) keepInput(workspace.folder, copy)
      return { imports, refused }
    })
  }

  /** The same bytes are read as before, and so are all duplicates. With other settings, they correct that import. */
  async #arrivalsOf(file: FoundFile, kept: KeptImport[], before: Arrival[]): Promise<Arrival[]> {
    const { workspace } = this.#task
    const { feed, given } = this.#order
    const alike = kept.filter(({ bytes }) => bytes === file.bytes)
    const copy = alike.length ? await this.#copier.copyOf(file).catch(() => null) : null
    const twins = alike.filter(({ sha256 }) => sha256 === copy?.sha256)
    const twin = twins.at(0)
    if (!twin) {
      const likely =
        feed === undefined ? feedLike(workspace, { pattern: patternOf(file.name) }) : feedNamed(workspace, feed)
      return [{ ...file, settings: this.#settingsIn(likely) }]
    }
    const settings = { ...twin.settings, ...given }
    // One whose copy was dropped cannot be compared with, so this takes its place.
    const isCorrection = twin.isDropped || !isDeepStrictEqual(essenceOf(settings), essenceOf(twin.settings))
    if (!isCorrection || before.some((other) => other.twin === twin)) return [{ ...file, twin, settings }]
    // Its repeats are corrected with it, or their events would come back at the old times.
    return twins.map((replaces, i) => ({ ...file, name: i ? replaces.file : file.name, twin, settings, replaces }))
  }

  #settingsIn(feed?: NamedClock): ReadSettings {
    const { workspace } = this.#task
    const remembered = (this.#remembered ??= rememberedMappings(workspace))
    return { timeZone: workspace.site.timeZone, remembered, ...feed?.clock, ...this.#order.given }
  }

  /** With the clock that it has after this import. */
  #feedOf(learned: Learned): NamedClock {
    const { workspace } = this.#task
    const { twin } = learned.file as Arrival
    const signs = signsOf(learned)
    const usual = twin ? getFeed(workspace, twin.feed) : feedLike(workspace, signs)
    const name = this.#order.feed ?? usual?.name ?? suggestedName(signs)
    return { name, clock: clockOf(this.#settingsIn(feedNamed(workspace, name))) }
  }
}

export async function importFiles(order: ImportOrder, task: Task): Promise<Delivery> {
  const inputs = await openInputs([order.path].flat())
  refuseLearned(inputs, EVENTS_ONLY)
  const found = await gather(inputs, task.scratch, stretch(task.onProgress, 0, OPENING))
  const copier = new Copier(task.scratch)
  try {
    const importer = new Importer(order, task, copier)
    let delivery: Delivery | null = null
    while (!delivery) delivery = await importer.attempt(found.files, found.refused)
    const refused = [...found.refused, ...delivery.refused]
    if (!delivery.imports.length) throw nothingUsable(inputs, refused)
    return { imports: delivery.imports, refused }
  } finally {
    await copier.stop()
  }
}
