import { info, init, resize } from 'tensorwarp';

import { probe } from './probe.js';

onmessage = ({ data }) => probe({ init, resize, info }, data).then(postMessage, reportError);
