const LITTER =
  /(?:^|[/\\])(?:__MACOSX|\._[^/\\]*|\.DS_Store|\.Trash(?:es|-\d+)|\.Spotlight-V100|\.fseventsd|\.TemporaryItems|Thumbs\.db|desktop\.ini|~\$[^/\\]*|\$RECYCLE\.BIN|System Volume Information|LocaleMetaData)(?:[/\\]|$)/i

/** What macOS, Windows, Office and Event Viewer leave beside a person's files. */
export const isLitter = (name: string): boolean => LITTER.test(name)
