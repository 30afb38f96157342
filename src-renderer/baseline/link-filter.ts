import type { Request } from '#shared/api.ts'
import type { Origin } from '#shared/network.ts'

export type LinkFilter = Request<'proposal.links'>

export const firstLinks = (origin?: Origin): LinkFilter => ({ offset: 0, limit: 50, search: '', origin })
