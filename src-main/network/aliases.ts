// A host's other names. They say who a device is, not what it does, and hold at one site only.
export const HAS_MAC = 'has_mac'
export const HAS_NAME = 'has_name'

export const isAlias = (relation: string): boolean => relation === HAS_MAC || relation === HAS_NAME

/** The notes of `has_mac` events. A lease proves a move, and an ARP reply may be a router's answer for another host. */
export const EVIDENCE = { lease: 'DHCP lease', request: 'ARP request', reply: 'ARP reply' } as const

/** The name of a device that took over a known address. */
export const newcomerName = (address: string, mac: string): string => `${address} (${mac})`

/** A newcomer's address. Any other name stays as it is. */
export const addressOf = (name: string): string => (name.endsWith(')') ? name.replace(/ \([0-9a-f:]{17}\)$/, '') : name)
