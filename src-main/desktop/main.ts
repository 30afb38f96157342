// The window's door to the use cases.
import { fileURLToPath } from 'node:url'
import { dialog, app as electron, protocol } from 'electron'
import { createApp } from '../app/app.ts'
import { WINDOW_TEST } from '../app/self-test/checks.ts'
import { offerNetworkFile } from './dialogs.ts'
import { harden } from './hardening.ts'
import { connect } from './ipc.ts'
import { PAGE_URL, pageServer, SCHEME } from './page.ts'
import { PickedPaths } from './picked-paths.ts'
import { testWindow } from './self-test.ts'
import { createWindow } from './window.ts'

const testFolder = electron.commandLine.getSwitchValue(WINDOW_TEST.switch)

async function open(): Promise<void> {
  await electron.whenReady()
  protocol.handle(SCHEME, pageServer(fileURLToPath(new URL('../renderer', import.meta.url))))
  const app = createApp({ door: 'window', dataFolder: electron.getPath('userData') })
  const window = createWindow()
  const picked = new PickedPaths()
  connect(window, app, picked)

  electron.on('second-instance', (_event, args, folder) => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    offerNetworkFile(window, args, folder)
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
  if (testFolder) {
    await testWindow(window.webContents, testFolder, picked)
    electron.quit()
  } else if (!window.isDestroyed()) offerNetworkFile(window, process.argv, process.cwd())
}

function fail(error: unknown): void {
  console.error(error)
  if (!testFolder)
    dialog.showErrorBox('Plumbline has to close', `${String(error)}\n\nWhat was stored is safe. Start Plumbline again.`)
  electron.exit(1)
}

if (testFolder) electron.setPath('userData', testFolder)
harden()
// Not awaited: Electron becomes ready only after this module has run to its end.
if (electron.requestSingleInstanceLock()) open().catch(fail)
else electron.quit()
