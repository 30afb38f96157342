// The one API. The window reaches it over IPC and the command line calls the same handlers.
// A field named `path`, `keyPath`, `into` or `report` is a place on disk: the window may pass only picked ones.
import * as z from 'zod'
import { BACKEND_CHOICES, type Backend, type BackendChoice, type BackendStatus } from './backends.ts'
import type { Failure, Problem } from './errors.ts'
import type { Period, Receipt } from './events.ts'
import { LARGEST_OFFSET, type Feed } from './feeds.ts'
import {
  BUDGETS,
  FINDING_KINDS,
  FINDING_LISTS,
  FINDING_ORDERS,
  SEVERITIES,
  VERDICTS,
  type Check,
  type DetectionSettings,
  type Finding,
  type FindingList,
  type Mute,
  type StoredFinding,
  type Strike,
  type VendorWord
} from './findings.ts'
import { plainFingerprint } from './fingerprint.ts'
import { isTimeZone } from './format.ts'
import {
  DIFFERENCES,
  RETENTION_DAYS,
  type Backup,
  type ComparedLink,
  type Difference,
  type PastLink,
  type Recheck,
  type Replay,
  type Retention
} from './history.ts'
import { COLUMN_ROLES, FIXED_ROLES, isEncoding } from './mapping.ts'
import { MATCH_GROUPS, type MatchGroup, type MatchRow } from './matches.ts'
import type { TablePreview } from './table-preview.ts'
import { ORIGINS, type Link, type Neighbourhood, type NetworkSummary } from './network.ts'
import { ROLES, SHORTEST_PASSPHRASE, type Access, type Person } from './people.ts'
import type { Leaving, Reception, TrustedKey } from './packages.ts'
import type { Progress } from './progress.ts'
import type { Plot } from './signals.ts'
import type { Drift, LinkContext } from './slice.ts'
import { TRANSFER_METHODS, type TransferSummary } from './transfer.ts'
import type { SiteKey, Verification } from './verification.ts'
import {
  CHANGES,
  DATE_ORDERS,
  LOG_YEARS,
  FATES,
  type ActiveHour,
  type AuditEntry,
  type Baseline,
  type Delivery,
  type Fate,
  type Import,
  type Proposal,
  type RankedSource,
  type Report,
  type SensitiveLink,
  type SignalCheck,
  type SiteSignal,
  type Source,
  type WorkspaceStatus
} from './workspace.ts'

const nothing = z.strictObject({})
const id = z.int().positive()
const ids = z.array(id).min(1).max(10_000)
const path = z.string().min(1).max(4096)
const name = z.string().trim().min(1).max(200)
const timeZone = z.string().refine(isTimeZone, 'is not a time zone such as Europe/Oslo')
const dateOrder = z.enum(DATE_ORDERS)
const clockOffset = z.int().min(-LARGEST_OFFSET).max(LARGEST_OFFSET)
const table = {
  mapping: z
    .strictObject({
      columns: z.partialRecord(z.enum(COLUMN_ROLES), z.string().max(4096)),
      values: z.partialRecord(z.enum(FIXED_ROLES), z.string().trim().max(200))
    })
    .optional(),
  encoding: z.string().refine(isEncoding, 'is not an encoding such as windows-1252').optional(),
  sheet: z.string().min(1).max(200).optional()
}
/** How to read a file's times. The zone is the site's unless one is given. */
const reading = {
  ...table,
  timeZone: timeZone.optional(),
  dateOrder: dateOrder.optional(),
  clockOffset: clockOffset.optional(),
  year: z.int().min(LOG_YEARS.first).max(LOG_YEARS.last).optional()
}
const period = z
  .strictObject({ from: z.int(), until: z.int() })
  .refine((p) => p.from < p.until, 'ends before it starts')
const page = { offset: z.int().nonnegative(), limit: z.int().min(1).max(500) }
const search = z.string().max(200).optional()
const linkFilter = { ...page, search, origin: z.enum(ORIGINS).optional(), held: z.boolean().optional() }
const text = z.string().min(1).max(1_000_000)
const link = z.strictObject({ source: text, sourceType: text, relation: text, target: text, targetType: text })
const typedName = z.string().trim().min(1).max(4096)
const reason = z.string().trim().min(1, 'say why').max(2000)
const personName = name.regex(/^[^\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]*$/u, 'it holds a control character')
const secret = z.string().max(1000)
const passphrase = secret.min(SHORTEST_PASSPHRASE, `it needs at least ${SHORTEST_PASSPHRASE} characters`)

const fingerprint = z.string().regex(/^[\da-f]{64}$/, 'a fingerprint has 64 hexadecimal digits')
const words = z.array(name).max(1000)
const packing = { baseline: id, keyPath: path, passphrase: text, anonymise: z.boolean(), hide: words, keep: words }
export const vendorLabel = z.object({ vendor: name, product: name, version: name, notes: z.string().trim().max(2000) })

export const requests = {
  'workspace.status': nothing,
  'workspace.create': z.strictObject({ path, site: name, timeZone, approver: personName, passphrase }),
  'workspace.open': z.strictObject({ path }),
  'workspace.close': nothing,
  'people.access': nothing,
  'people.signIn': z.strictObject({ name, passphrase: secret }),
  'people.signOut': nothing,
  'people.list': nothing,
  'people.add': z.strictObject({ name: personName, role: z.enum(ROLES), passphrase }),
  'people.change': z.strictObject({ name, role: z.enum(ROLES).optional(), disabled: z.boolean().optional() }),
  'people.changePassphrase': z.strictObject({ current: secret, passphrase }),
  'people.resetPassphrase': z.strictObject({ name, passphrase }),
  'people.recover': z.strictObject({ name, code: secret, passphrase }),
  'people.renewRecoveryCode': nothing,
  'sample.open': nothing,
  'sample.importNextDay': nothing,
  'imports.add': z.strictObject({ path, feed: name.optional(), ...reading }),
  'tables.preview': z.strictObject({ path, ...reading }),
  'imports.list': nothing,
  'imports.activity': nothing,
  'feeds.list': nothing,
  'feeds.change': z.strictObject({
    id,
    name: typedName,
    clock: z.strictObject({ timeZone, dateOrder: dateOrder.optional(), clockOffset: clockOffset.optional() }),
    reread: z.boolean()
  }),
  'sources.preview': z.strictObject({ path, ...reading }),
  'sources.add': z.strictObject({
    path,
    name: name.optional(),
    acceptUnsigned: z.boolean().optional(),
    acceptOlder: z.boolean().optional(),
    ...reading
  }),
  'sources.remove': z.strictObject({ id }),
  'sources.list': nothing,
  'sources.rank': z.strictObject({ period }),
  'keys.list': nothing,
  'keys.trust': z.strictObject({ fingerprint, vendor: name }),
  'keys.revoke': z.strictObject({ fingerprint, reason }),
  'vendor.makeKey': z.strictObject({ path, passphrase: text }),
  'vendor.preview': z.strictObject(packing),
  'vendor.pack': z.strictObject({ path, ...packing, ...vendorLabel.shape }),
  'matches.list': z.strictObject({ source: id, period, show: z.enum(MATCH_GROUPS), search, ...page }),
  'matches.decide': z.strictObject({
    source: id,
    theirs: typedName,
    ours: typedName,
    type: name.optional(),
    verdict: z.enum(['confirmed', 'rejected', 'undone'])
  }),
  'matches.load': z.strictObject({ source: id, path }),
  'transfer.run': z.strictObject({
    sources: z.array(id).max(20),
    period,
    method: z.enum(TRANSFER_METHODS).optional(),
    seed: z.int32().nonnegative().optional()
  }),
  'proposal.get': nothing,
  'proposal.links': z.strictObject(linkFilter),
  'proposal.changes': z.strictObject({ ...page, show: z.enum(CHANGES) }),
  'proposal.sensitive': z.strictObject({ ...page, search }),
  'proposal.decideLink': z.strictObject({ id, link, approved: z.boolean() }),
  'proposal.suspicions': nothing,
  'proposal.strike': z.strictObject({ id, suspicion: id, reason }),
  'strikes.list': nothing,
  'strikes.undo': z.strictObject({ id }),
  'proposal.discard': z.strictObject({ id }),
  'proposal.approve': z.strictObject({ id, backend: z.enum(BACKEND_CHOICES).optional() }),
  'baselines.list': nothing,
  'baselines.links': z.strictObject({ number: id, ...linkFilter }),
  'baselines.review': z.strictObject({ ...page, show: z.enum(FATES) }),
  'baselines.export': z.strictObject({ number: id, path }),
  'baselines.explain': z.strictObject({ number: id, link }),
  'baselines.drift': nothing,
  'baselines.restore': z.strictObject({ number: id, reason }),
  'history.compare': z.strictObject({ from: id, to: id, show: z.enum(DIFFERENCES), ...page }),
  'history.search': z.strictObject({ entity: typedName, period, ...page }),
  'history.recheck': z.strictObject({ baseline: id, period, keep: z.boolean() }),
  'history.reproduce': nothing,
  'backups.create': z.strictObject({ path }),
  'backups.restore': z.strictObject({ path, into: path }),
  'retention.get': nothing,
  'retention.set': z.strictObject({ days: z.int().min(RETENTION_DAYS.least).max(RETENTION_DAYS.most).nullable() }),
  'signals.list': z.strictObject({ ...page, search, baseline: id.optional() }),
  'signals.plot': z.strictObject({ baseline: id, signal: text, period, points: z.int().min(10).max(10_000) }),
  'findings.check': nothing,
  'findings.list': z.strictObject({
    ...page,
    show: z.enum(FINDING_LISTS),
    search,
    severity: z.enum(SEVERITIES).optional(),
    kind: z.enum(FINDING_KINDS).optional(),
    order: z.enum(FINDING_ORDERS).optional()
  }),
  'findings.export': z.strictObject({ show: z.enum(FINDING_LISTS), path }),
  'findings.checks': nothing,
  'findings.vendors': z.strictObject({ id }),
  'findings.rawRecord': z.strictObject({ id, index: z.int().nonnegative() }),
  'findings.get': z.strictObject({ id }),
  'findings.neighbourhood': z.strictObject({ id }),
  'findings.decide': z.strictObject({
    id,
    verdict: z.enum(VERDICTS),
    reason,
    /** For a mute only, which runs from the finding's first event. */
    until: z.int().optional()
  }),
  'findings.reopen': z.strictObject({ id }),
  'findings.decideMany': z.strictObject({ ids, verdict: z.enum(VERDICTS).exclude(['mute']), reason }),
  'findings.reopenMany': z.strictObject({ ids }),
  'mutes.list': nothing,
  'mutes.addWindow': z.strictObject({
    entities: z
      .array(typedName.regex(/^[^*]+\*?$/, 'a name may have * only at its end, after some text'))
      .min(1)
      .max(1000),
    /** Signals need none. */
    relations: z.array(name).max(100),
    period,
    reason
  }),
  'mutes.undo': z.strictObject({ id }),
  'reports.create': z.strictObject({
    path,
    period: period.optional(),
    banner: z.string().trim().min(1).max(100).optional(),
    keyPassphrase: z.string().max(1000).optional()
  }),
  'reports.keys': nothing,
  'reports.replaceKey': z.strictObject({ keyPassphrase: z.string().max(1000).optional() }),
  'reports.verify': z.strictObject({
    path: path.optional(),
    report: path.optional(),
    fingerprint: z
      .string()
      .transform(plainFingerprint)
      .pipe(z.string().regex(/^[0-9a-f]{64}$/, 'give all 64 digits and letters'))
      .optional()
  }),
  'reports.list': nothing,
  'settings.backends': nothing,
  'settings.chooseBackend': z.strictObject({ choice: z.enum(BACKEND_CHOICES) }),
  'settings.detection': nothing,
  'settings.setBudget': z.strictObject({ budget: z.number().min(BUDGETS.least).max(BUDGETS.most) }),
  'settings.loadPack': z.strictObject({ path }),
  'settings.savePack': z.strictObject({ path }),
  'settings.resetPack': nothing,
  'audit.list': z.strictObject(page)
}

export interface Page<Item> {
  items: Item[]
  total: number
}

export interface Replies {
  /** Null until a workspace is open. */
  'workspace.status': WorkspaceStatus | null
  /** Its first approver is signed in. The code is not kept, so it can be shown only now. */
  'workspace.create': WorkspaceStatus & { recoveryCode: string }
  /** Nobody is signed in yet, except at the simulated plant. */
  'workspace.open': WorkspaceStatus
  'workspace.close': null
  /** Who may call each method. */
  'people.access': Record<Method, Access>
  'people.signIn': WorkspaceStatus
  'people.signOut': null
  'people.list': Person[]
  'people.add': Person
  'people.change': Person
  /** The signed-in person's own. */
  'people.changePassphrase': null
  /** Someone else's. */
  'people.resetPassphrase': null
  /** Sets an approver's passphrase and signs them in. The code is then used up, and this is the next one. */
  'people.recover': { recoveryCode: string }
  'people.renewRecoveryCode': { recoveryCode: string }
  /** The simulated plant's workspace, made on first use with three days imported and its vendor's source added. */
  'sample.open': WorkspaceStatus
  'sample.importNextDay': Delivery
  /** A file, a folder or an archive. What is said of its times holds for its feed from then on. */
  'imports.add': Delivery
  'tables.preview': TablePreview
  'imports.list': Import[]
  /** `suggested` is the learning period to offer first. */
  'imports.activity': { hours: ActiveHour[]; suggested: Period | null }
  'feeds.list': Feed[]
  /** With `reread`, its kept files are read again with the new clock. Gives the imports that replace theirs. */
  'feeds.change': Import[]
  /** Stores nothing. `fit` is a transfer from it into the suggested period, or null before the first import. */
  'sources.preview': {
    receipt: Receipt
    network: NetworkSummary
    fit: TransferSummary | null
    reception: Reception | null
  }
  /** Another version of a package takes the place of its source, whose name and matches stay. */
  'sources.add': Source & Pick<Reception, 'change'>
  'sources.remove': null
  'sources.list': Source[]
  /** The greatest expected benefit first. */
  'sources.rank': RankedSource[]
  'keys.list': TrustedKey[]
  'keys.trust': TrustedKey
  /** `baselines` draw on the key. If the one in force does, a proposal without its links replaces the waiting one. */
  'keys.revoke': { baselines: number[]; proposal: Proposal | null; problem?: Problem }
  /** Gives its fingerprint. */
  'vendor.makeKey': string
  'vendor.preview': Leaving & { fingerprint: string }
  'vendor.pack': null
  /** The least certain first. */
  'matches.list': Page<MatchRow> & { counts: Record<MatchGroup, number> }
  /** A confirmation replaces an earlier one of the same entity of ours. */
  'matches.decide': null
  /** `incomplete` counts the rows that name only one side. */
  'matches.load': { rules: number; incomplete: number }
  /** Replaces the proposal that was waiting. With no source, it holds what this site has shown. */
  'transfer.run': Proposal
  'proposal.get': Proposal | null
  'proposal.links': Page<Link>
  'proposal.changes': Page<Link>
  /** Held and approved ones alike. */
  'proposal.sensitive': Page<SensitiveLink>
  /** Approves one sensitive link, or takes that back. It holds for later proposals too. */
  'proposal.decideLink': Proposal
  /** What looks suspicious in its learning period, worst first. They have links but no records. */
  'proposal.suspicions': Finding[]
  /** Keeps a suspicion's listed links out of this and later proposals. Gives the proposal made again, with a new id. */
  'proposal.strike': Proposal
  'strikes.list': Strike[]
  /** The waiting proposal is then outdated. */
  'strikes.undo': null
  'proposal.discard': null
  /** Trains its model first, on the workspace's back end unless one is given. */
  'proposal.approve': Baseline
  /** Newest first. */
  'baselines.list': Baseline[]
  'baselines.links': Page<Link>
  /** What has become of the transferred links of the baseline in force. */
  'baselines.review': Page<Link> & { counts: Record<Fate, number> }
  /** The ending picks the format: .plnet, .csv, .graphml, .gexf, .cyjs or .json. */
  'baselines.export': null
  /** How likely the baseline's model finds a link, and what it goes by. */
  'baselines.explain': LinkContext
  /** Of the baseline in force. Null while the site has shown nothing since its period. */
  'baselines.drift': Drift | null
  /** Approves an earlier one anew, under the next number. */
  'baselines.restore': Baseline
  'history.compare': Page<ComparedLink> & { counts: Record<Difference, number> }
  /** The links of the entities with `entity` in their names, and their events by hour. */
  'history.search': Page<PastLink> & { activity: { start: number; events: number }[] }
  /** With `keep`, what no stored finding holds is stored. */
  'history.recheck': Recheck
  'history.reproduce': Replay[]
  /** Makes the backup's own folder inside `path`. */
  'backups.create': Backup
  /** `into` is a new or empty folder. */
  'backups.restore': null
  'retention.get': Retention
  /** Drops at once what is past its time, and again after each check. */
  'retention.set': Retention
  /** All that were imported, by name, with what a baseline knows of them: the one in force, unless one is given. */
  'signals.list': Page<SiteSignal>
  /** About `points` rows at most, none of the spikes lost. A signal that the baseline lacks has no expected values. */
  'signals.plot': Plot
  /** Checks the events and the signals' rows that the baseline did not learn from and that have not been checked yet. */
  'findings.check': {
    events: number
    /** Absent if no signals waited. */
    signals?: SignalCheck
    /** That joined the queue. */
    newFindings: number
    /** Folded into earlier findings. */
    repeats: number
    under: number
    /** Covered by a mute, a window or an acceptance. */
    covered: number
    /** Why SLiCE ran on another back end than the chosen one. */
    notice?: string
  }
  /** Newest first. */
  'findings.checks': Check[]
  /** The ending picks the format: .csv or .json. */
  'findings.export': { findings: number }
  /** For each of `evidence.links`, a word from each source. */
  'findings.vendors': VendorWord[][]
  /** The text of `evidence.records[index]` in the kept input, or null where its format has no line for a record. */
  'findings.rawRecord': string | null
  /** Worst first, unless an order is given. `counts` are of the whole lists, whatever the filters. */
  'findings.list': Page<Omit<StoredFinding, 'evidence'>> & { counts: Record<FindingList, number> }
  'findings.get': StoredFinding
  'findings.neighbourhood': Neighbourhood
  /** `others` are the findings that the decision covers too. */
  'findings.decide': StoredFinding & { others: number[] }
  /** `others` were reopened with it. */
  'findings.reopen': StoredFinding & { others: number[] }
  /** Gives the other findings that it covers too. */
  'findings.decideMany': number[]
  /** Gives all that it reopens. */
  'findings.reopenMany': number[]
  /** Mutes and maintenance windows, newest first. */
  'mutes.list': Mute[]
  'mutes.addWindow': Mute
  /** Gives the findings that it reopens. */
  'mutes.undo': number[]
  /** Makes the report's own folder inside `path`. */
  'reports.create': Report
  /** The site keys, the one in force first. The first report makes one. */
  'reports.keys': SiteKey[]
  'reports.replaceKey': SiteKey
  /** A report, a package or a workspace: without a `path`, the open one. It needs no workspace otherwise. */
  'reports.verify': Verification
  'reports.list': Report[]
  /** Tries each back end. `picked` is the one that `choice` comes to on this computer. */
  'settings.backends': { statuses: BackendStatus[]; choice: BackendChoice; picked: Backend }
  'settings.chooseBackend': null
  /** A change holds for later checks. */
  'settings.detection': DetectionSettings
  'settings.setBudget': DetectionSettings
  'settings.loadPack': DetectionSettings
  'settings.savePack': null
  'settings.resetPack': DetectionSettings
  /** Newest first. */
  'audit.list': Page<AuditEntry>
}

export type Method = keyof typeof requests
export type Request<M extends Method> = z.output<(typeof requests)[M]>
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; failure: Failure }

export const PURPOSES = [
  'events',
  'events-folder',
  'source',
  'vendor-key',
  'vendor-key-export',
  'package-export',
  'asset-list',
  'new-workspace',
  'workspace',
  'report-folder',
  'verify-folder',
  'verify-file',
  'verify-report',
  'backup-folder',
  'backup',
  'network-export',
  'findings-export',
  'knowledge-pack',
  'knowledge-pack-export'
] as const
export type Purpose = (typeof PURPOSES)[number]

/** What the preload script puts on `window.plumbline`. `Dropped` is the DOM's `File`. */
export interface Bridge<Dropped> {
  /** `job` is the caller's own number for this call, by which progress arrives and a cancel is sent. */
  call<M extends Method>(method: M, request: Request<M>, job: number): Promise<Outcome<Replies[M]>>
  cancel(job: number): void
  onProgress(listener: (job: number, progress: Progress) => void): void
  /** Opens the system's dialog. Gives no path if the person cancels. */
  choose(purpose: Purpose): Promise<string[]>
  /** The paths of files dropped on the window. */
  dropped(files: Dropped[]): Promise<string[]>
  /** Shows a stored report's PDF in the system's file manager. */
  showReport(id: number): Promise<void>
}
