// What a message asks of a device, as constants that every packet shares.

export interface Operation {
  readonly relation: string
  /** The protocol's own name for it. */
  readonly note: string
  /** The link runs from the flow's server to its client. */
  readonly fromServer?: boolean
}

export type Operations = readonly Operation[]

export const KINDS = ['read', 'write', 'control', 'download', 'upload', 'diagnostics', 'report', 'session'] as const
export type Kind = (typeof KINDS)[number]

export const NONE: Operations = []

export function operation(protocol: string, kind: Kind, note: string): Operations {
  return [{ relation: `${protocol}_${kind}`, note, fromServer: false }]
}

/** Codes and their names, under the kind of operation that they are. */
export type Codes = Partial<Record<Kind, Record<number, string>>>

export function codeTable(protocol: string, codes: Codes): ReadonlyMap<number, Operations> {
  const table = new Map<number, Operations>()
  for (const kind of KINDS)
    for (const [code, note] of Object.entries(codes[kind] ?? {}))
      table.set(Number(code), operation(protocol, kind, note))
  return table
}

/** One operation for each link. Allocates only when `more` adds a link to others. */
export function join(some: Operations, more: Operations): Operations {
  if (some.length === 0) return more
  if (some === more) return some
  for (const next of more) if (!holds(some, next)) some = [...some, next]
  return some
}

function holds(some: Operations, { relation, fromServer }: Operation): boolean {
  for (const known of some) if (known.relation === relation && known.fromServer === fromServer) return true
  return false
}

const turned = new WeakMap<Operations, Operations>()

/** For protocols in which either end may act: the links start at the end that did. */
export function doneBy(operations: Operations, isClient: boolean): Operations {
  if (isClient) return operations
  let twin = turned.get(operations)
  if (!twin) {
    twin = operations.map((one) => ({ ...one, fromServer: true }))
    turned.set(operations, twin)
  }
  return twin
}
