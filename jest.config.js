// Tests are ES modules, and import the built package by its name.
const common = { transform: {}, roots: ['<rootDir>/tests'] };
const withTarball = { ...common, globalSetup: '<rootDir>/tests/package/setup.js' };

const ALL = '**/*.test.?(m)js';
const OF_PACKAGE = ['**/tests/package/*.test.js'];
const IN_BROWSERS = ['**/tests/browser/**/*.test.?(m)js', '**/*.browser.test.?(m)js'];

export default {
  testTimeout: 120_000,
  projects: [
    {
      ...common,
      displayName: 'node',
      testMatch: [ALL, ...[...OF_PACKAGE, ...IN_BROWSERS].map((glob) => `!${glob}`)],
    },
    { ...withTarball, displayName: 'package', testMatch: OF_PACKAGE },
    { ...withTarball, displayName: 'browser', testMatch: IN_BROWSERS },
  ],
};
