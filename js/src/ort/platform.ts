/** Some pages have a stand-in for `process`, but it has no built-in modules. */
export const IN_NODE = Boolean(
  (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule,
);
