// Sysmon's events. None names the computer, so that a CSV export, which lacks it, gives the same links.
import type { Details } from '#shared/events.ts'
import { MINUTE } from '../calendar.ts'
import { utcTime, type Fields, type WindowsRecord } from './record.ts'
import { endsOfIncoming, joined, link, NO_LINK, sameRule, socketAt, userNamed } from './rule.ts'
import type { End, Entity, Rule, Rules } from './rule.ts'

const SYSMON_SERVICE: Entity = ['service', 'Sysmon']

/** Network and DNS events are stamped by a clock that stops while the computer sleeps, and can be days behind. */
export const mayLag = (id: number): boolean => id === 3 || id === 22
const LONGEST_DELAY = 5 * MINUTE

/** Sysmon's own stamp, which every form of the log keeps to the millisecond. */
export function sysmonTime(record: WindowsRecord): number {
  const own = utcTime(record.field('UtcTime').trim())
  if (!Number.isNaN(own) && !mayLag(record.id)) return own
  const written = record.time()
  return Number.isNaN(own) || Math.abs(written - own) > LONGEST_DELAY ? written : own
}

const guidOf = (text: string): string => text.replace(/[{}]/g, '').toLowerCase()
const processOf = (field: Fields, role = ''): string =>
  guidOf(field(`${role}ProcessGuid`) || field(`${role}ProcessGUID`)) || field(`${role}ProcessId`)
const imageOf = (field: Fields, name = 'Image'): Entity => ['process', field(name)]
const actor = (field: Fields, note?: string): Details => ({
  user: field('User'),
  sourceProcess: processOf(field),
  note
})

const acts = (relation: string, type: string, target: string, note?: string): Rule => ({
  links: (field) => [link(imageOf(field), relation, [type, field(target)])],
  details: (field) => actor(field, note && field(note))
})

const reaches = (relation: string, word: string, note: string): Rule => ({
  links: (field) => [link(imageOf(field, 'SourceImage'), relation, imageOf(field, 'TargetImage'))],
  details: (field) => ({
    user: field('SourceUser'),
    sourceProcess: processOf(field, 'Source'),
    targetProcess: processOf(field, 'Target'),
    note:
      field(note) &&
      `${word} ${field(note)
        .toLowerCase()
        .replace(/^0x0+(?=.)/, '0x')}`
  })
})

const start: Rule = {
  links: (field) => [
    link(imageOf(field, 'ParentImage'), 'spawn', imageOf(field)),
    link(userNamed(field('User'), '', field('LogonId')), 'run', imageOf(field))
  ],
  details: (field) => ({
    user: userNamed(field('User'), '', field('LogonId'))[1],
    sourceProcess: processOf(field, 'Parent'),
    targetProcess: processOf(field),
    commandLine: field('CommandLine')
  })
}

/** An exit shows that the program ran, also where the log lacks its start. Early versions name no user. */
const exit: Rule = {
  links: (field) => (field('User') ? [link(userNamed(field('User')), 'run', imageOf(field))] : []),
  details: (field) => ({ user: userNamed(field('User'))[1], targetProcess: processOf(field), note: 'exit' })
}

const sourceOf = (field: Fields): End => [field('SourceIp'), field('SourcePort')]
const destinationOf = (field: Fields): End => [field('DestinationIp'), field('DestinationPort')]
const isIncoming = (field: Fields): boolean => /^(?:false|0)$/i.test(field('Initiated'))
const incoming = (field: Fields): { server: End; client: End } => endsOfIncoming(sourceOf(field), destinationOf(field))

const connection: Rule = {
  links: (field) => [
    isIncoming(field)
      ? link(imageOf(field), 'accept', socketAt(...incoming(field).server))
      : link(imageOf(field), 'connect', socketAt(...destinationOf(field)))
  ],
  details: (field) =>
    actor(field, joined(field('Protocol'), isIncoming(field) ? `from ${incoming(field).client[0]}` : ''))
}

const keyChange: Rule = {
  // Windows reports a key that is merely opened for writing as created, so that is not `set_registry`.
  links: (field) => [
    link(imageOf(field), field('EventType').startsWith('Delete') ? 'delete_registry' : 'create_registry', [
      'registry',
      field('TargetObject')
    ])
  ],
  details: actor
}

const wmi = (target: string, note: string): Rule => ({
  links: (field) => [
    link(userNamed(field('User')), field('Operation') === 'Deleted' ? 'delete_wmi' : 'set_wmi', [
      'wmi',
      field(target).replace(/[\\"]/g, '')
    ])
  ],
  details: (field) => ({ user: field('User'), note: field(note) })
})

export const SYSMON: Rules = {
  1: start,
  2: acts('set_file_time', 'file', 'TargetFilename'),
  3: connection,
  4: { links: (field) => (field('State') === 'Stopped' ? [link(SYSMON_SERVICE, 'stop', SYSMON_SERVICE)] : []) },
  5: exit,
  6: {
    links: (field) => [link(['process', 'System'], 'load', ['dll', field('ImageLoaded')])],
    details: (field) => ({ note: joined('driver', field('Signature'), field('SignatureStatus')) })
  },
  7: acts('load', 'dll', 'ImageLoaded', 'SignatureStatus'),
  8: reaches('remote_thread', 'start', 'StartAddress'),
  9: acts('read_raw', 'file', 'Device'),
  10: reaches('open_process', 'access', 'GrantedAccess'),
  ...sameRule(acts('create', 'file', 'TargetFilename'), 11, 15, 29),
  12: keyChange,
  13: acts('set_registry', 'registry', 'TargetObject', 'Details'),
  14: acts('set_registry', 'registry', 'NewName', 'TargetObject'),
  16: {
    links: () => [link(SYSMON_SERVICE, 'change_config', SYSMON_SERVICE)],
    details: (field) => ({ note: joined(field('Configuration'), field('ConfigurationFileHash')) })
  },
  17: acts('create_pipe', 'pipe', 'PipeName'),
  18: acts('connect_pipe', 'pipe', 'PipeName'),
  19: wmi('Name', 'Query'),
  20: wmi('Name', 'Destination'),
  21: wmi('Consumer', 'Filter'),
  22: acts('resolve', 'domain', 'QueryName', 'QueryResults'),
  ...sameRule(acts('delete', 'file', 'TargetFilename'), 23, 26),
  25: acts('tamper', 'process', 'Image', 'Type'),
  27: acts('create_blocked', 'file', 'TargetFilename'),
  28: acts('delete_blocked', 'file', 'TargetFilename'),
  ...sameRule(NO_LINK, 24, 255)
}
