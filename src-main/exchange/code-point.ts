/** `U+0007`: stands in for a character that a format or a font cannot hold, so that it is not lost in silence. */
export const spellCodePoint = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`
