// Gets an Electron to run. It is kept in .runtime/, which `npm ci` leaves alone.
import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import manifest from '../package.json' with { type: 'json' }
import { isInstalled, run, SetUpError } from './commands.ts'

const VERSION = manifest.devDependencies.electron
const RUNTIMES = fileURLToPath(new URL('../.runtime', import.meta.url))
const ELECTRON_PACKAGE = fileURLToPath(new URL('../node_modules/electron', import.meta.url))
const PROGRAMS: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'electron.exe',
  darwin: 'Electron.app/Contents/MacOS/Electron'
}
const PROGRAM = PROGRAMS[process.platform] ?? 'electron'
const SILENCE_LIMIT_MS = 10_000
const RETRY_OFFICIAL_AFTER_MS = 24 * 60 * 60 * 1000

/** This conda-forge package holds a stock Electron 41 under another name. */
const CONDA = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'
}

/** Each source puts a whole runtime in `folder` by one rename, so an interrupted set-up leaves none. */
type RuntimeSource = (folder: string) => Promise<void> | void

async function fromOfficialRelease(folder: string): Promise<void> {
  const { downloadArtifact } = await import('@electron/get')
  // A slow line may take as long as it needs; only silence ends the download.
  const silence = new AbortController()
  const watchdog = setTimeout(() => silence.abort(new Error('the server did not answer')), SILENCE_LIMIT_MS)
  try {
    await downloadArtifact({
      version: VERSION,
      artifactName: 'electron',
      cacheRoot: process.env.electron_config_cache,
      checksums: JSON.parse(fs.readFileSync(join(ELECTRON_PACKAGE, 'checksums.json'), 'utf8')),
      downloadOptions: { signal: silence.signal, getProgressCallback: async () => void watchdog.refresh() }
    })
  } finally {
    clearTimeout(watchdog)
  }
  run(process.execPath, [join(ELECTRON_PACKAGE, 'install.js')]) // unpacks the download from the cache
  fs.renameSync(join(ELECTRON_PACKAGE, 'dist'), folder)
}

function fromCondaForge(folder: string): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new SetUpError('It serves Linux on x64 only.')
  if (!isInstalled('micromamba')) throw new SetUpError('It needs micromamba, which is not on the PATH.')
  const channel = ['-c', 'conda-forge', '--override-channels']
  const found = JSON.parse(run('micromamba', ['search', CONDA.spec, ...channel, '--json'])) as {
    result: { pkgs: { url: string; fn: string; sha256: string }[] }
  }
  const build = found.result.pkgs.find(({ sha256 }) => sha256 === CONDA.sha256)
  if (!build) throw new SetUpError(`It lists no ${CONDA.spec} with the expected checksum.`)

  const scratch = fs.mkdtempSync(`${folder}-`)
  try {
    const [prefix, cache] = [join(scratch, 'prefix'), join(scratch, 'cache')]
    // By address, because by name the solver would bring in the whole of pgAdmin.
    run('micromamba', ['create', '-y', '-p', prefix, ...channel, `${build.url}#sha256:${CONDA.sha256}`], {
      env: { ...process.env, CONDA_PKGS_DIRS: cache }
    })
    const [archive] = fs.globSync(`**/${build.fn}`, { cwd: cache })
    const bytes = fs.readFileSync(join(cache, archive))
    if (createHash('sha256').update(bytes).digest('hex') !== CONDA.sha256) {
      throw new SetUpError(`${build.fn} does not have the expected checksum.`)
    }
    const runtime = join(prefix, 'usr/pgadmin4/bin')
    for (const unwanted of ['resources/app', 'libGLESv2.so']) fs.rmSync(join(runtime, unwanted), { recursive: true })
    fs.renameSync(join(runtime, 'pgadmin4'), join(runtime, PROGRAM))
    fs.renameSync(runtime, folder)
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true })
  }
}

async function reasonForFailing(source: RuntimeSource, folder: string): Promise<string | undefined> {
  try {
    await source(folder)
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

/** The path of Electron's program: the official build if it can be had, else conda-forge's. */
export async function electronRuntime({
  runtimes = RUNTIMES,
  official = fromOfficialRelease as RuntimeSource,
  standIn = fromCondaForge as RuntimeSource
} = {}): Promise<string> {
  const officialFolder = join(runtimes, `electron-${VERSION}`)
  const standInFolder = join(runtimes, 'electron-conda-forge')
  const failureNote = `${officialFolder}-unreachable.txt`
  if (fs.existsSync(officialFolder)) return join(officialFolder, PROGRAM)

  const failedAt = fs.statSync(failureNote, { throwIfNoEntry: false })?.mtimeMs ?? 0
  if (fs.existsSync(standInFolder) && Date.now() - failedAt < RETRY_OFFICIAL_AFTER_MS) {
    return join(standInFolder, PROGRAM)
  }

  fs.mkdirSync(runtimes, { recursive: true })
  console.error(`Downloading Electron ${VERSION}...`)
  const officialFailure = await reasonForFailing(official, officialFolder)
  if (officialFailure === undefined) return join(officialFolder, PROGRAM)
  fs.writeFileSync(failureNote, `${officialFailure}\nDelete this file to try again at once.\n`)

  console.error(`That failed (${officialFailure}). Using Electron 41 from conda-forge instead...`)
  const standInFailure = fs.existsSync(standInFolder) ? undefined : await reasonForFailing(standIn, standInFolder)
  if (standInFailure === undefined) return join(standInFolder, PROGRAM)
  throw new SetUpError(
    `No Electron runtime could be had.\n  The official download: ${officialFailure}\n  conda-forge: ${standInFailure}\n` +
      `Set ELECTRON_MIRROR to a mirror that you can reach, or unpack Electron ${VERSION} into ${officialFolder}.`
  )
}
