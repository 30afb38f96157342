// The options for a table that cannot tell of itself how it is to be read.
import { InvalidArgumentError, Option, type Command } from 'commander'
import { COLUMN_ROLES, FIXED_ROLES, isEncoding, roleName, type ColumnRole, type Mapping } from '#shared/mapping.ts'
import { once, withTimeOptions } from './options.ts'

function mappingOption(flags: string, description: string, part: keyof Mapping, roles: readonly ColumnRole[]): Option {
  const names = roles.map(roleName).join(', ')
  const option = new Option(flags, `${description}: ${names}`).argParser(
    (text, mapping: Mapping = { columns: {}, values: {} }): Mapping => {
      const [, name = '', value = ''] = /^([^=]*)=(.*)$/s.exec(text) ?? []
      const role = roles.find((role) => roleName(role) === name.trim().toLowerCase().replace('-', '_'))
      if (!role) throw new InvalidArgumentError(`Begin with one of ${names}, and then "=".`)
      if (role in mapping[part]) throw new InvalidArgumentError(`Give ${roleName(role)} only once.`)
      return { ...mapping, [part]: { ...mapping[part], [role]: value.trim() } }
    }
  )
  // Both options add to one value.
  option.attributeName = () => 'mapping'
  return option
}

function encodingName(text: string, earlier?: string): string {
  if (isEncoding(text)) return once(text, earlier)
  throw new InvalidArgumentError('Give an encoding such as windows-1252, shift_jis or utf-16le.')
}

export const withReadingOptions = (command: Command, defaultZone: string): Command =>
  withTimeOptions(command, defaultZone)
    .addOption(mappingOption('--map <role=column>', "the table's column for a role", 'columns', COLUMN_ROLES))
    .addOption(mappingOption('--fill <role=value>', 'one value for all rows', 'values', FIXED_ROLES))
    .option('--sheet <name>', 'the sheet of a workbook', once)
    .option('--encoding <name>', 'of text that is not UTF-8, such as windows-1252', encodingName)
