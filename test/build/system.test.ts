import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { onDisplay, requireLibraries } from '../../build/system.ts'

/** A machine with no display and only these programs, each printing its text. */
function machineWith(programs: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-'))
  for (const [name, text] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho '${text}'`, { mode: 0o755 })
  }
  vi.stubEnv('PATH', folder).stubEnv('DISPLAY', '').stubEnv('WAYLAND_DISPLAY', '')
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(folder, { recursive: true })
  })
}

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test("missing libraries are named with this system's command", () => {
    machineWith({
      dnf: '',
      ldd: '\tlibnss3.so => not found\n\tlibc.so.6 => /lib/libc.so.6\n\tlibgbm.so.1 => not found'
    })
    expect(() => requireLibraries('electron')).toThrow(/missing: libnss3\.so, libgbm\.so\.1\. .*dnf install/s)
  })

  test('with neither a display nor Xvfb, the message says how to get Xvfb', () => {
    machineWith({ 'apt-get': '' })
    expect(() => onDisplay(['x'])).toThrow('apt-get install xvfb xauth')
  })

  test('Xvfb is used only where there is no display', () => {
    machineWith({ 'xvfb-run': '', xauth: '' })
    expect(onDisplay(['x'])[0]).toBe('xvfb-run')
    vi.stubEnv('DISPLAY', ':0')
    expect(onDisplay(['x'])).toEqual(['x'])
  })
})
