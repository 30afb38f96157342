// What a release is made of, and under which licences.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { SetUpError } from '../commands.ts'

export interface Component {
  name: string
  version: string
  /** An SPDX expression. */
  licence: string
  /** The licence's own words, or where to find them. */
  notice: string
  purl: string
}

interface Manifest {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
  dependencies?: Record<string, string>
  optionalDependencies?: Record<string, string>
}

const PERMISSIVE = new Set(
  `0BSD Apache-2.0 Bitstream-Vera blessing BlueOak-1.0.0 BSD-2-Clause BSD-3-Clause CC0-1.0 ISC MIT MIT-0 OFL-1.1
  Unlicense Zlib`.split(/\s+/)
)

/** Packages whose manifest only points to a file. By version, so that a new one is read again. */
const READ_FROM_TEXT: Record<string, string> = { 'dejavu-fonts-ttf@2.37.3': 'Bitstream-Vera' }

const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

export function isPermissive(expression: string): boolean {
  const innermost = /\(([^()]*)\)/
  if (innermost.test(expression)) {
    return isPermissive(expression.replace(innermost, (_, inner: string) => (isPermissive(inner) ? 'MIT' : 'refused')))
  }
  return expression.split(' OR ').some((choice) => choice.split(' AND ').every((id) => PERMISSIVE.has(id)))
}

export function requirePermissive(components: Component[]): void {
  const refused = components.filter(({ licence }) => !isPermissive(licence))
  if (refused.length === 0) return
  const lines = refused.map(({ name, version, licence }) => `  ${name} ${version}: ${licence}`)
  throw new SetUpError(`These would ship, and their licences are not known to be permissive:\n${lines.join('\n')}`)
}

function findPackage(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name)
  if (existsSync(join(folder, 'package.json'))) return folder
  return dirname(from) === from ? undefined : findPackage(name, dirname(from))
}

/** The folders of these packages and of all that they need at run time. */
export function withDependencies(names: string[], from: string, found = new Set<string>()): string[] {
  for (const name of names.filter((name) => !name.startsWith('@types/'))) {
    const folder = findPackage(name, from)
    if (!folder) throw new SetUpError(`${name}, which ${from} needs, is not installed.`)
    if (found.has(folder)) continue
    found.add(folder)
    const { dependencies = {}, optionalDependencies = {} } = manifestIn(folder)
    const optional = Object.keys(optionalDependencies).filter((name) => findPackage(name, folder))
    const required = Object.keys(dependencies).filter((name) => !(name in optionalDependencies))
    withDependencies([...required, ...optional], folder, found)
  }
  return [...found]
}

export function componentIn(folder: string): Component {
  const { name, version, license, author } = manifestIn(folder)
  const licence = READ_FROM_TEXT[`${name}@${version}`] ?? (typeof license === 'string' ? license : 'none stated')
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim())
  const by = typeof author === 'object' ? author.name : author
  const notice =
    texts.join('\n\n') || `The package holds no licence text. It states ${licence}${by ? `, by ${by}` : ''}.`
  return { name, version, licence, notice, purl: `pkg:npm/${name.replace('@', '%40')}@${version}` }
}

export const distinct = (components: Component[]): Component[] =>
  [...new Map(components.map((component) => [component.purl, component])).values()].sort((a, b) =>
    a.purl < b.purl ? -1 : 1
  )

export const cycloneDx = (version: string, components: Component[]): object => ({
  bomFormat: 'CycloneDX',
  specVersion: '1.6',
  version: 1,
  metadata: { component: { type: 'application', name: 'plumbline', version } },
  components: components.map(({ name, version, licence, purl }) => ({
    type: 'library',
    'bom-ref': purl,
    name,
    version,
    purl,
    licenses: [{ expression: licence }]
  }))
})

export const noticesOf = (components: Component[]): string =>
  components
    .map(({ name, version, licence, notice }) => `${'='.repeat(80)}\n${name} ${version} (${licence})\n\n${notice}\n`)
    .join('\n')
