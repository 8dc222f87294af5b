import {
  affineGrid,
  concat,
  gridSample,
  imageToTensor,
  nearestUpsample,
  resize,
  resizeImage,
  tile,
  type RgbaImage,
  type TensorLike,
} from 'tensorwarp';

import { preamble, statement, type Names } from '../code.js';
import { timed } from '../time.js';

const operators = {
  affineGrid,
  concat,
  gridSample,
  imageToTensor,
  nearestUpsample,
  resize,
  resizeImage,
  tile,
};

export interface Step {
  name: string;
  ms: number;
}

/** Makes calls, times them and writes them down, so that the code shown is the code that ran. */
export class Script {
  readonly steps: Step[] = [];
  readonly #names: Names = new Map();
  readonly #lines: string[] = [];
  readonly #functions: string[] = [];

  /** Each call is repeated for `budgetMs`. */
  constructor(
    private readonly image: ImageData,
    private readonly budgetMs: number,
  ) {
    this.#names.set(image, 'image');
  }

  /** The package's operators. The result of the one that is called gets this name in the code. */
  const(name: string): typeof operators {
    return new Proxy(operators, {
      get:
        (_, operator: keyof typeof operators) =>
        (...args: unknown[]) => {
          const run = (): unknown => Reflect.apply(operators[operator], undefined, args);
          const { result, ms } = timed(run, this.budgetMs);
          this.steps.push({ name: operator, ms });
          this.#lines.push(statement(`const ${name} = ${operator}`, args, this.#names));
          this.#names.set(result, name);
          return result;
        },
    });
  }

  /** Names the pixels of an image as a tensor. */
  tensor(name: string, image: RgbaImage): TensorLike<Uint8Array | Uint8ClampedArray> {
    const tensor = { data: image.data, dims: [image.height, image.width, 4] };
    const of = String(this.#names.get(image));
    this.#lines.push(`const ${name} = { data: ${of}.data, dims: [${of}.height, ${of}.width, 4] };`);
    this.#names.set(tensor, name);
    return tensor;
  }

  /** Runs a function of the demo's own, once and untimed. `source` is its module's text. */
  apply<Args extends unknown[]>(change: (...args: Args) => void, source: string, ...args: Args) {
    change(...args);
    // A bundler renames the function itself.
    const [, name] = source.split(/export function (\w+)/);
    this.#lines.push(statement(name, args, this.#names));
    this.#functions.push(source.replace('export ', '').trim());
  }

  /** A script of its own, for calls that are neither timed nor shown. */
  aside(): Script {
    return new Script(this.image, 0);
  }

  /** A whole module, which runs as it stands. */
  get code(): string {
    const { width, height } = this.image;
    const blank = `{ width: ${width}, height: ${height}, data: new Uint8ClampedArray(${width} * ${height} * 4) }`;
    return [
      preamble(this.steps.map((step) => step.name)),
      `// Put your own ImageData here.\nconst image = ${blank};`,
      this.#lines.join('\n'),
      ...this.#functions,
    ].join('\n\n');
  }
}
