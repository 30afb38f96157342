// The window's door to the use cases.
import { fileURLToPath } from 'node:url'
import { dialog, app as electron, protocol } from 'electron'
import { createApp } from '../app/app.ts'
import { harden } from './hardening.ts'
import { connect } from './ipc.ts'
import { PAGE_URL, pageServer, SCHEME } from './page.ts'
import { createWindow } from './window.ts'

async function open(): Promise<void> {
  await electron.whenReady()
  protocol.handle(SCHEME, pageServer(fileURLToPath(new URL('../renderer', import.meta.url))))
  const app = createApp({ door: 'window', dataFolder: electron.getPath('userData') })
  const window = createWindow()
  connect(window, app)

  electron.on('second-instance', () => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
  })
  electron.once('will-quit', (event) => {
    event.preventDefault()
    app.close().then(() => electron.exit(), fail)
  })
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') fail(new Error(`The window stopped (${reason}).`))
  })
  // Only logged: closing the window while it loads rejects too.
  await window.loadURL(PAGE_URL).catch(console.error)
}

function fail(error: unknown): void {
  console.error(error)
  dialog.showErrorBox('Plumbline has to close', `${String(error)}\n\nWhat was stored is safe. Start Plumbline again.`)
  electron.exit(1)
}

harden()
// Not awaited: Electron becomes ready only after this module has run to its end.
if (electron.requestSingleInstanceLock()) open().catch(fail)
else electron.quit()
