export const TRANSFER_METHODS = ['tinet', 'nt', 'dt', 'rw-dcm', 'eem-cmf'] as const
export type TransferMethod = (typeof TRANSFER_METHODS)[number]
export const DEFAULT_TRANSFER_METHOD: TransferMethod = 'tinet'

/** What a transfer did, for the approver and the report. */
export interface TransferSummary {
  method: TransferMethod
  seed: number
  observedEntities: number
  observedLinks: number
  addedEntities: number
  addedLinks: number
  /** The source's links that this site has not shown and that stayed behind. */
  leftBehind: number
}
