// What the window needs from the operating system.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInstalled, run, SetUpError } from './commands.ts'

/** Electron's libraries are these packages and what they depend on. Newer Debian and Ubuntu add "t64" to two. */
export const DEBIAN_LIBRARIES = 'libgtk-3-0t64 | libgtk-3-0, libasound2t64 | libasound2, libnss3, libgbm1'

const INSTALL_COMMANDS = {
  'apt-get': {
    libraries: `apt-get satisfy "${DEBIAN_LIBRARIES}"`,
    xvfb: 'apt-get install xvfb xauth'
  },
  dnf: { libraries: 'dnf install gtk3 nss alsa-lib mesa-libgbm', xvfb: 'dnf install xorg-x11-server-Xvfb xauth' },
  pacman: { libraries: 'pacman -S gtk3 nss alsa-lib mesa', xvfb: 'pacman -S xorg-server-xvfb xorg-xauth' }
}

function remedy(need: 'libraries' | 'xvfb'): string {
  const commands = Object.entries(INSTALL_COMMANDS).find(([manager]) => isInstalled(manager))?.[1]
  if (commands) return `Run as root:\n  ${commands[need]}`
  return `On Debian, this is put right by:\n  ${INSTALL_COMMANDS['apt-get'][need]}`
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

export function requireLibraries(electron: string): void {
  if (process.platform !== 'linux' || !isInstalled('ldd')) return
  const missing = new Set(run('ldd', [electron]).match(/\S+(?= => not found)/g))
  if (missing.size === 0) return
  throw new SetUpError(`Electron needs libraries that are missing: ${[...missing].join(', ')}. ${remedy('libraries')}`)
}

/** The command as it is, or wrapped in a virtual display where there is no real one. */
export function onDisplay(command: string[], firstNumber = 99): string[] {
  if (hasDisplay()) return command
  if (!isInstalled('xvfb-run') || !isInstalled('xauth')) {
    throw new SetUpError(`There is no display, so the window's tests need xvfb-run and xauth. ${remedy('xvfb')}`)
  }
  return [
    'xvfb-run',
    `--server-num=${firstNumber}`,
    '--auto-servernum',
    '--server-args=-screen 0 1600x900x24',
    ...command
  ]
}

/** conda-forge's runtime has no graphics library, and would restart its GPU process three times to find that out. */
export function graphicsSwitches(electron: string): string[] {
  const lacksGraphics = process.platform === 'linux' && !existsSync(join(dirname(electron), 'libGLESv2.so'))
  return lacksGraphics ? ['--disable-gpu', '--disable-software-rasterizer'] : []
}

export function switchesFor(electron: string): string[] {
  // Chromium will not start its sandbox as root. Everyone else keeps it.
  return [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...graphicsSwitches(electron)]
}
