// Fits the engine's messages, which the terminal shows too, for a page.

/** The text with quotation marks where the terminal has backticks. */
export function plainText(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}
