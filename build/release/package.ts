// `npm run package`: the release's archives, list of components and checksums, in dist/.
import * as fs from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { checksumsOf, RELEASE_FILES, WINDOW_PROGRAM } from '../../src-main/app/self-test/installation.ts'
import { run, SetUpError } from '../commands.ts'
import { electronRuntime } from '../electron-runtime.ts'
import { DEBIAN_LIBRARIES } from '../system.ts'
import { layOut, type Platform } from './folder.ts'

export const DIST = resolve('dist')
export const DEB = `plumbline_${manifest.version}_amd64.deb`
export const folderName = (platform: Platform): string =>
  `plumbline-${manifest.version}-${platform === 'win32' ? 'windows' : platform}-x64`

const SHARED_FILES = {
  'plumbline.desktop': 'applications',
  'plumbline.svg': 'icons/hicolor/scalable/apps',
  'plumbline.xml': 'mime/packages'
}

function packZip(folder: string): void {
  const [name, cwd] = [basename(folder), dirname(folder)]
  const zip = join(DIST, `${name}.zip`)
  // By its full path: the tar that Git for Windows puts on the PATH writes no zip.
  if (process.platform === 'win32') run(join(process.env.SystemRoot!, 'System32/tar.exe'), ['-acf', zip, name], { cwd })
  else run('zip', ['-qr', zip, name], { cwd })
}

function packTar(folder: string, fast: boolean): void {
  const name = basename(folder)
  const options = ['--owner=0', '--group=0', '--sort=name', '-I', fast ? 'gzip -1' : 'gzip']
  run('tar', [...options, '-cf', join(DIST, `${name}.tar.gz`), name], { cwd: dirname(folder) })
}

/** Moves the folder into the package's tree. The system's own triggers register the menu entry and the file type. */
function packDeb(folder: string, fast: boolean): void {
  const root = join(dirname(folder), 'deb')
  for (const name of ['DEBIAN', 'opt', 'usr/bin']) fs.mkdirSync(join(root, name), { recursive: true })
  const home = join(root, 'opt/plumbline')
  fs.renameSync(folder, home)
  // Chromium's sandbox needs this where the system allows no user namespaces.
  fs.chmodSync(join(home, 'chrome-sandbox'), 0o4755)
  for (const name of ['plumbline', WINDOW_PROGRAM.linux]) {
    fs.symlinkSync(`/opt/plumbline/${name}`, join(root, 'usr/bin', name))
  }
  for (const [name, place] of Object.entries(SHARED_FILES)) {
    fs.cpSync(join(import.meta.dirname, name), join(root, 'usr/share', place, name))
  }
  fs.cpSync(join(home, RELEASE_FILES.notices), join(root, 'usr/share/doc/plumbline/copyright'))
  const fields = {
    Package: 'plumbline',
    Version: manifest.version,
    Architecture: 'amd64',
    Maintainer: 'The Plumbline project',
    'Installed-Size': Number.parseInt(run('du', ['-sk', root])),
    Depends: DEBIAN_LIBRARIES,
    Section: 'utils',
    Priority: 'optional',
    Description: manifest.description
  }
  const control = Object.entries(fields).map(([name, value]) => `${name}: ${value}\n`)
  fs.writeFileSync(join(root, 'DEBIAN/control'), control.join(''))
  run('dpkg-deb', [
    '--root-owner-group',
    ...(fast ? ['-Zzstd', '-z1'] : ['-Zxz', '-z2']),
    '--build',
    root,
    join(DIST, DEB)
  ])
}

export async function makePackages(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      fast: { type: 'boolean', default: false },
      platform: { type: 'string', default: process.platform },
      electron: { type: 'string' },
      'add-ons': { type: 'string', default: process.env.PLUMBLINE_ADD_ONS ?? '.' }
    }
  })
  const { platform, fast } = values
  if (platform !== 'linux' && platform !== 'win32') throw new SetUpError('--platform is linux or win32.')
  if (platform === 'linux' && process.platform !== 'linux') throw new SetUpError('Build the Linux packages on Linux.')
  if (!values.electron && process.arch !== 'x64') throw new SetUpError('Name an Electron for x64 with --electron.')
  const electron = fs.realpathSync(values.electron ?? dirname(await electronRuntime()))

  fs.rmSync(DIST, { recursive: true, force: true })
  const work = join(DIST, 'work')
  const folder = join(work, folderName(platform))
  await layOut({ platform, electron, addOns: resolve(values['add-ons']) }, folder)
  for (const name of [RELEASE_FILES.about, RELEASE_FILES.components, RELEASE_FILES.notices]) {
    fs.cpSync(join(folder, name), join(DIST, name))
  }
  console.error('Compressing...')
  if (platform === 'win32') packZip(folder)
  else {
    run('chmod', ['-R', 'a+rX,go-w', folder])
    packTar(folder, fast)
    packDeb(folder, fast)
  }
  fs.rmSync(work, { recursive: true })
  fs.writeFileSync(join(DIST, RELEASE_FILES.checksums), await checksumsOf(DIST, fs.readdirSync(DIST)))
  for (const name of fs.readdirSync(DIST)) console.log(join(DIST, name))
}
