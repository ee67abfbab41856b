declare const SKILLPRESS_VERSION: string;

/** Filled in by the bundler. */
export const VERSION = SKILLPRESS_VERSION;
