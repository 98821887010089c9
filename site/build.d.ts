/** What tools/site.js writes into the bundles. Paths are from the top of the site. */
declare const BUILD: {
  /** The folder of this build's own files, whose name is a hash of them. */
  folder: string,
  pyodide: string,
  wheel: string,
  /** The size of what Python needs, and how long a job may run. */
  bytes: number,
  seconds: number,
  /** The size of each archive, by the library that it holds. */
  sizes: Record<string, number>,
  answers: string[],
  files: string[],
};
