import type { Method, Purpose } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'

type Occasion = Purpose | 'drop'

/** What a person agrees to by picking a path: a file picked to be read cannot be written over. */
const ALLOWED: Record<Occasion, Method[]> = {
  events: ['imports.add', 'tables.preview'],
  'events-folder': ['imports.add', 'tables.preview'],
  source: ['sources.preview', 'sources.add'],
  'asset-list': ['matches.load'],
  drop: ['imports.add', 'tables.preview', 'sources.preview', 'sources.add'],
  'new-workspace': ['workspace.create', 'backups.restore', 'workspace.open'],
  'backup-folder': ['backups.create'],
  backup: ['backups.restore'],
  workspace: ['workspace.open'],
  'report-folder': ['reports.create'],
  'network-export': ['baselines.export'],
  'findings-export': ['findings.export'],
  'knowledge-pack': ['settings.loadPack'],
  'knowledge-pack-export': ['settings.savePack']
}

/** The places on disk that the window may name, and for what. */
export class PickedPaths {
  readonly #methodsByPath = new Map<unknown, Set<string>>()

  add(occasion: Occasion, paths: string[]): string[] {
    for (const path of paths) {
      this.#methodsByPath.set(path, new Set([...(this.#methodsByPath.get(path) ?? []), ...ALLOWED[occasion]]))
    }
    return paths
  }

  check(method: string, request: unknown): void {
    if (typeof request !== 'object' || request === null || !('path' in request)) return
    const places = 'into' in request ? [request.path, request.into] : [request.path]
    if (places.every((place) => this.#methodsByPath.get(place)?.has(method))) return
    throw new InputError({
      file: typeof request.path === 'string' ? request.path : undefined,
      cause: 'This place was not picked for this step.',
      remedy: 'Choose it again in the dialog.'
    })
  }
}
