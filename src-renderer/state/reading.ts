import type { Request } from '#shared/api.ts'

export type DateOrder = Request<'imports.add'>['dateOrder']
