// Only type-checked: the backend's declarations must accept onnxruntime's own.
import * as common from 'onnxruntime-common';
import * as ort from 'onnxruntime-web';
import { type ProviderOptions, register } from 'tensorwarp/ort';

register(ort);
register(common);

const provider: ProviderOptions = { name: 'tensorwarp', partition: 'always' };
await ort.InferenceSession.create('model.onnx', { executionProviders: [provider] });

// @ts-expect-error It takes the module.
register(ort.InferenceSession);
