// The end of a check, once all events are in: SLiCE judges the new links, and the detector ranks them.
import type { BackendChoice } from '#shared/backends.ts'
import type { OnProgress } from '#shared/progress.ts'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import type { Detection, Detector } from '../detect/detector.ts'
import type { Network } from '../network/network.ts'
import type { SliceModel } from '../slice/slice.ts'
import { compute } from './slice/backends.ts'

export interface Judge {
  network: Network
  /** Without one, a model is trained on the spot. */
  model?: SliceModel
  backend: BackendChoice
}

export async function conclude(
  detector: Detector,
  { network, model, backend }: Judge,
  onProgress: OnProgress
): Promise<Detection & { notice: string | null }> {
  const links = detector.questions()
  if (!links.length) return { ...detector.finish(), notice: null }
  const ends = Int32Array.from(links, (_, i) => i + 1)
  const questions = { network, model, settings: SLICE_DEFAULTS, links, ends, explains: false }
  const { result, notice } = await compute(backend, 'judge', questions, onProgress)
  return { ...detector.finish(result.scores), notice }
}
