// Tests are ES modules, and import the built package by its name.
const common = { transform: {}, roots: ['<rootDir>/tests'], testMatch: ['**/*.test.?(m)js'] };

// Tests that need a browser are in `tests/browser`, or are named `*.browser.test.js`.
const inBrowsers = ['tests/browser/**/*.test.?(m)js', 'tests/**/*.browser.test.?(m)js'];

export default {
  testTimeout: 120_000,
  projects: [
    {
      ...common,
      displayName: 'node',
      testMatch: [...common.testMatch, ...inBrowsers.map((glob) => `!**/${glob}`)],
    },
    { ...common, displayName: 'browser', testMatch: inBrowsers.map((glob) => `**/${glob}`) },
  ],
};
