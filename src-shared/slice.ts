// SLiCE's judgement of a link that a network lacks.
import type { Entity } from './network.ts'

/** SLiCE, the static embedding that it starts from, and the talk's two ablations. */
export const SLICE_METHODS = ['slice', 'node2vec', 'slice-no-global', 'slice-no-finetune'] as const
export const SLICE_PRESETS = ['default', 'paper'] as const
/** What real links are told from: pairs of the ends of real links, or of any entities. */
export const NEGATIVES = ['hard', 'uniform'] as const

export interface SliceSettings {
  method: (typeof SLICE_METHODS)[number]
  preset: (typeof SLICE_PRESETS)[number]
  negatives: (typeof NEGATIVES)[number]
  seed: number
}

export const SLICE_DEFAULTS: SliceSettings = { method: 'slice', preset: 'default', negatives: 'hard', seed: 1 }

/** What a link was judged by, ready to draw. */
export interface LinkContext {
  /** From 0 to 1, higher being likelier. */
  score: number
  /** The link's source, its target unless that is the same, and then their surroundings. */
  entities: (Entity & { inBaseline: boolean })[]
  /** The baseline's links among them. The ends are places in `entities`. */
  links: { source: number; relation: string; target: number }[]
  /** How much each entity drew on each: a row an entity, adding up to 1. It is the mean over the layers. */
  association: number[][]
}

/** How a model fares on what a site has shown since it was trained. */
export interface Drift {
  /** The new links, as a share of all. */
  newShare: number
  /** How well it tells the new links from made-up ones, from 0.5 to 1. Null while they are too few. */
  auc: number | null
  /** Retraining is due. */
  due: boolean
}
