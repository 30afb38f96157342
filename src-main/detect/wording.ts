// Entities and relations in an operator's words.
import { counted } from '#shared/format.ts'
import { findEntity, typeOf, type Network } from '../network/network.ts'

/** What goes between the actor and the target. */
const VERBS = new Map(
  Object.entries({
    spawn: 'started',
    run: 'ran',
    execute: 'ran',
    load: 'loaded',
    open_process: 'opened the process of',
    remote_thread: 'started a thread inside',
    create: 'created',
    open: 'opened',
    openat: 'opened',
    read: 'read',
    write: 'wrote to',
    delete: 'deleted',
    unlink: 'deleted',
    unlinkat: 'deleted',
    rename: 'renamed',
    chmod: 'changed the permissions of',
    fchmodat: 'changed the permissions of',
    chown: 'changed the owner of',
    fchownat: 'changed the owner of',
    setxattr: 'changed the attributes of',
    mount: 'mounted',
    create_pipe: 'created the pipe',
    connect_pipe: 'connected to the pipe',
    connect: 'connected to',
    accept: 'accepted a connection from',
    listen: 'listened on',
    resolve: 'looked up',
    talks: 'talked to',
    dns: 'asked for a name at',
    ntp: 'asked for the time at',
    http: 'made an HTTP request to',
    https: 'made an HTTPS connection to',
    snmp: 'sent SNMP requests to',
    ldap: 'queried the directory on',
    kerberos: 'asked for a Kerberos ticket at',
    sql: 'used the database on',
    ipp: 'printed on',
    winrm: 'used remote management on',
    logon: 'logged on to',
    rdp: 'opened a remote desktop on',
    ssh: 'opened a remote shell on',
    smb: 'used a file share on',
    dnp3_time: 'set the clock of',
    refused: 'was turned away by',
    logon_remote: 'logged on remotely to',
    logon_failed: 'failed to log on to',
    clear_log: 'cleared the security log of',
    install_service: 'installed the service',
    attach: 'had a device attached:',
    alert: 'raised the alert',
    set_registry: 'set the registry value',
    delete_registry: 'deleted the registry key',
    icmp: 'sent ICMP messages to',
    arp: 'asked for the hardware address of',
    has_mac: 'used the hardware address',
    has_name: 'went by the name',
    explains: 'explains',
    holds: 'keeps to the course of',
    link: 'was linked to'
  })
)

const PROTOCOLS = new Map(
  Object.entries({
    modbus: 'Modbus',
    dnp3: 'DNP3',
    s7: 'S7',
    iec104: 'IEC 104',
    enip: 'EtherNet/IP',
    bacnet: 'BACnet',
    opcua: 'OPC UA',
    mms: 'MMS',
    goose: 'GOOSE'
  })
)

/** `%` stands for the protocol. */
const OPERATIONS = new Map(
  Object.entries({
    read: 'read % values from',
    write: 'wrote % values to',
    control: 'sent % commands to',
    download: 'downloaded a program over % to',
    upload: 'uploaded the program over % from',
    diagnostics: 'sent % diagnostics to',
    report: 'reported % values to',
    session: 'opened a session over % with'
  })
)

/** An unknown relation is quoted, since its grammar and its direction cannot be guessed. */
export function verbOf(relation: string): string {
  const [protocol, operation] = relation.split(/_(.*)/)
  const industrial = PROTOCOLS.has(protocol)
    ? OPERATIONS.get(operation)?.replace('%', PROTOCOLS.get(protocol)!)
    : undefined
  return VERBS.get(relation) ?? industrial ?? `had “${relation}” activity with`
}

const NOUNS = new Map<string, [one: string, many: string]>([
  ['process', ['program', 'programs']],
  ['dll', ['library', 'libraries']],
  ['socket', ['address', 'addresses']],
  ['unix_socket', ['local socket', 'local sockets']],
  ['registry', ['registry key', 'registry keys']],
  ['entity', ['entity', 'entities']]
])

const PLAIN_NOUNS = new Set(['host', 'file', 'user', 'domain', 'pipe', 'signal', 'device', 'service'])

function nounsOf(type: string): [one: string, many: string] {
  return NOUNS.get(type) ?? (PLAIN_NOUNS.has(type) ? [type, `${type}s`] : [`“${type}” entity`, `“${type}” entities`])
}

export const nounOf = (type: string): string => nounsOf(type)[0]

/** `3 other programs`. */
export function others(count: number, type: string): string {
  const [one, many] = nounsOf(type)
  return counted(count, `other ${one}`, `other ${many}`)
}

const PATH_TYPES = new Set(['process', 'dll', 'file', 'unix_socket'])
const LONGEST_NAME = 60

const lastPart = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path

function shortened(name: string): string {
  const letters = [...name]
  if (letters.length <= LONGEST_NAME) return name
  return `${letters.slice(0, LONGEST_NAME / 2).join('')}…${letters.slice(1 - LONGEST_NAME / 2).join('')}`
}

export type Namer = (type: string, name: string) => string

/** Calls a path by its last part, unless an unknown program would then pass for a known one. */
export function namerFor(baseline: Network): Namer {
  const programs = new Set(baseline.entities.name.filter((_, i) => typeOf(baseline, i) === 'process').map(lastPart))
  return (type, name) => {
    const isNamesake = type === 'process' && programs.has(lastPart(name)) && findEntity(baseline, type, name) < 0
    return shortened(PATH_TYPES.has(type) && !isNamesake ? lastPart(name) : name)
  }
}
