// Keeps Chromium off the network and the page in its place. docs/security.md lists each measure.
import { app, protocol, type Session, type WebContents } from 'electron'
import { isOurs, SCHEME } from './page.ts'

function hardenSession(session: Session): void {
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOurs(url) }))
  session.setPermissionRequestHandler((_page, _permission, answer) => answer(false))
  session.setPermissionCheckHandler(() => false)
  session.setDevicePermissionHandler(() => false)
  // Spellcheck downloads its dictionaries.
  session.setSpellCheckerEnabled(false)
  session.setSpellCheckerLanguages([])
  session.on('will-download', (event) => event.preventDefault())
}

function hardenPage(page: WebContents): void {
  page.on('will-frame-navigate', (event) => event.preventDefault())
  page.on('will-attach-webview', (event) => event.preventDefault())
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  // WebRTC goes round both the content policy and the request filter.
  page.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
}

/** Must run before Electron is ready. */
export function harden(): void {
  for (const name of ['no-proxy-server', 'disable-background-networking', 'disable-component-update', 'no-pings']) {
    app.commandLine.appendSwitch(name)
  }
  // No fuse covers these. The window's tests need them, on an Electron that is not packaged.
  if (app.isPackaged) for (const way of ['port', 'pipe']) app.commandLine.removeSwitch(`remote-debugging-${way}`)
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
  app.on('session-created', hardenSession)
  app.on('web-contents-created', (_event, page) => hardenPage(page))
  app.once('ready', () => app.configureHostResolver({ secureDnsMode: 'off' }))
}
