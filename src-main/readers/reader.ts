// The one interface behind which every format is read.
import type { LinkEnds, PlantEvent, Receipt } from '#shared/events.ts'

/** Takes what a file holds, in file order. */
export interface Sink {
  event(event: PlantEvent): void
  /** A link from a file without times. */
  link(link: LinkEnds, details: LinkDetails): void
}

/** What a link table may say of a link beyond its ends, as Plumbline's own export does. */
export interface LinkDetails {
  record: number
  count?: number
}

export interface ReadOptions {
  /** For times that carry no zone. */
  timeZone: string
  /** The name to use in messages, where the file is a kept copy. */
  shownAs?: string
  /** The share of the file's bytes read so far. */
  onProgress?: (fraction: number) => void
}

/** The part of a receipt that is known without learning a network. */
export type Reading = Omit<Receipt, 'entities' | 'links' | 'signals'>
