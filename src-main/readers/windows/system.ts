// Services, from the System log, and removable devices, from the several logs that tell of them.
import type { LinkEnds } from '#shared/events.ts'
import { link, NO_LINK, sameRule, type Rule, type Rules } from './rule.ts'

export function serviceRuns(service: string, commandLine: string): LinkEnds {
  const parts = /^"([^"]+)"|^(.*?\.(?:exe|sys))(?=\s|$)|^(\S*)/i.exec(commandLine)
  return link(['service', service], 'run', ['process', parts?.slice(1).find(Boolean) ?? ''])
}

export const SERVICE_CONTROL: Rules = {
  7036: NO_LINK,
  7045: {
    links: (field, host) => [
      link(host, 'install_service', ['service', field('ServiceName')]),
      serviceRuns(field('ServiceName'), field('ImagePath'))
    ],
    details: (field) => ({ commandLine: field('ImagePath') })
  }
}

/** Bus, model and serial number. A volume's id holds its disk's, with `#` for the backslash. */
export const USB_DEVICE = /(?<![A-Z])(USB(?:STOR)?)[\\#]([^\\#\s]+)[\\#]([\w&-]+)/i

export const attachment = (...idFields: string[]): Rule => ({
  links(field, host) {
    const id = idFields.map(field).find(Boolean)
    if (!id) return [link(host, 'attach', ['device', ''])]
    const parts = USB_DEVICE.exec(id)
    return parts ? [link(host, 'attach', ['device', parts.slice(1).join('\\').toUpperCase()])] : []
  }
})

const diskArrival = attachment('ParentId')

export const DEVICE_PROVIDERS: Record<string, Rules> = {
  'driverframeworks-usermode': { 2003: attachment('InstanceId', 'instance') },
  'kernel-pnp': sameRule(attachment('DeviceInstanceId'), 400, 410),
  userpnp: { 20001: attachment('DeviceInstanceID') },
  // The same event tells of a disk's removal, with no capacity.
  partition: { 1006: { links: (field, host) => (field('Capacity') === '0' ? [] : diskArrival.links(field, host)) } }
}
