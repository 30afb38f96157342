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
    modbus_read: 'read Modbus values from',
    modbus_write: 'wrote Modbus values to',
    s7_read: 'read S7 values from',
    s7_write: 'wrote S7 values to',
    s7_download: 'downloaded a program to',
    s7_upload: 'uploaded the program from',
    enip_read: 'read EtherNet/IP values from',
    enip_write: 'wrote EtherNet/IP values to',
    dnp3_read: 'read DNP3 values from',
    dnp3_control: 'sent a DNP3 control to',
    dnp3_time: 'set the clock of',
    opcua_read: 'read OPC UA values from',
    opcua_write: 'wrote OPC UA values to',
    link: 'was linked to'
  })
)

/** An unknown relation is quoted, since its grammar and its direction cannot be guessed. */
export const verbOf = (relation: string): string => VERBS.get(relation) ?? `had “${relation}” activity with`

const NOUNS = new Map<string, [one: string, many: string]>([
  ['process', ['program', 'programs']],
  ['dll', ['library', 'libraries']],
  ['socket', ['address', 'addresses']],
  ['unix_socket', ['local socket', 'local sockets']],
  ['registry', ['registry key', 'registry keys']],
  ['entity', ['entity', 'entities']]
])

const PLAIN_NOUNS = new Set(['host', 'file', 'user', 'domain', 'pipe', 'signal', 'device'])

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
