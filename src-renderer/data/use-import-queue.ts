import { ref, type Ref } from 'vue'
import type { Request } from '#shared/api.ts'
import type { Failure, Problem } from '#shared/errors.ts'
import type { Receipt } from '#shared/events.ts'
import { counted, formatCount } from '#shared/format.ts'
import { lastPart } from '../components/names.ts'
import { checkNewEvents } from '../state/check.ts'
import { runJob } from '../state/jobs.ts'
import { refresh } from '../state/workspace.ts'

type Settings = Omit<Request<'imports.add'>, 'path'>

export interface QueuedFile {
  path: string
  settings: Settings
  state: 'Waiting' | 'Importing' | 'Imported' | 'Not imported' | 'Cancelled'
  note?: string
  failure?: Failure
  /** The files of a folder or an archive that gave nothing. */
  refused?: Problem[]
}

export const isPending = (file: QueuedFile): boolean => file.state === 'Waiting' || file.state === 'Importing'

async function importFile(file: QueuedFile): Promise<void> {
  file.state = 'Importing'
  const outcome = await runJob(`Importing ${lastPart(file.path)}`, 'imports.add', { path: file.path, ...file.settings })
  if (outcome.ok) {
    const { imports, refused } = outcome.value
    const total = (part: (receipt: Receipt) => number): number =>
      imports.reduce((sum, { receipt }) => sum + part(receipt), 0)
    const [used, records] = [total((one) => one.used), total((one) => one.records)]
    const duplicates = total(({ skipped }) => ('duplicate' in skipped ? skipped.duplicate : 0))
    file.refused = refused
    file.state = 'Imported'
    file.note = [
      `${formatCount(used)} of ${counted(records, 'record')} used`,
      ...(duplicates ? [counted(duplicates, 'duplicate')] : []),
      ...(imports.length + refused.length > 1 ? [`${counted(imports.length, 'file')} read`] : []),
      ...(refused.length ? [`${formatCount(refused.length)} not read`] : [])
    ].join(', ')
  } else if (outcome.failure.kind === 'cancelled') {
    file.state = 'Cancelled'
    file.note = 'Nothing from it was stored'
  } else {
    file.state = 'Not imported'
    file.failure = outcome.failure
  }
  await refresh()
}

/** Files are imported one by one, so that a bad one costs only itself. */
export function useImportQueue(): {
  queue: Ref<QueuedFile[]>
  add: (paths: string[], settings: Settings) => Promise<void>
} {
  const queue = ref<QueuedFile[]>([])
  const nextWaiting = (): QueuedFile | undefined => queue.value.find((file) => file.state === 'Waiting')
  let working = false

  async function add(paths: string[], settings: Settings): Promise<void> {
    // A failure stays listed until its file is tried again or the list is cleared.
    queue.value = [
      ...queue.value.filter((file) => isPending(file) || (file.failure && !paths.includes(file.path))),
      ...paths.map((path) => ({ path, settings, state: 'Waiting' as const }))
    ]
    if (working) return
    working = true
    for (let file = nextWaiting(); file; file = nextWaiting()) await importFile(file)
    working = false
    if (queue.value.some((file) => file.state === 'Imported')) await checkNewEvents()
  }

  return { queue, add }
}
