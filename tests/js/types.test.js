import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test('TypeScript takes right calls and refuses wrong ones', () => {
  const project = join(import.meta.dirname, 'types');
  const { stdout, status } = spawnSync('npx', ['tsc', '--project', project], { encoding: 'utf8' });
  expect(stdout).toBe('');
  expect(status).toBe(0);
});
