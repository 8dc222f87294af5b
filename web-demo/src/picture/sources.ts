import { drawChart } from './chart.js';

/** A picture takes about 12 bytes a pixel here, and browsers refuse a longer canvas. */
const MAX_MEGAPIXELS = 64;
const MAX_SIDE = 16384;

export interface Source {
  kind: 'chart' | 'file' | 'camera';
  name: string;
  frames: Iterable<ImageBitmap> | AsyncIterable<ImageBitmap>;
  close?(): void;
}

export async function openChart(): Promise<Source> {
  return { kind: 'chart', name: 'Test chart', frames: [await drawChart()] };
}

/** The browser's decoder turns a photo upright by its EXIF orientation. */
export async function openFile(file: File): Promise<Source> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(
      `“${file.name}” is not a picture that this browser can read. Try a JPEG, PNG or WebP file.`,
    );
  });
  const { width, height } = bitmap;
  if (width * height > MAX_MEGAPIXELS * 1e6 || Math.max(width, height) > MAX_SIDE) {
    bitmap.close();
    throw new Error(
      `“${file.name}” is ${width} × ${height}. The demo takes up to ${MAX_MEGAPIXELS} megapixels, and ${MAX_SIDE} pixels a side.`,
    );
  }
  return { kind: 'file', name: file.name, frames: [bitmap] };
}

const cameraTroubles = new Map([
  ['NotAllowedError', 'Permission to use the camera was refused.'],
  ['NotFoundError', 'No camera was found.'],
]);

export async function openCamera(): Promise<Source> {
  if (!isSecureContext)
    throw new Error('Browsers offer the camera only over HTTPS or on localhost.');
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: 1280, height: 720 } })
    .catch((error: unknown) => {
      const trouble = cameraTroubles.get((error as DOMException).name);
      throw new Error(trouble ?? 'The camera did not start. Another program may be using it.');
    });
  const [track] = stream.getVideoTracks();
  const video = document.createElement('video');
  Object.assign(video, { srcObject: stream, muted: true, playsInline: true });

  async function* frames() {
    await video.play();
    while (track.readyState === 'live') {
      yield await createImageBitmap(video);
      await new Promise<unknown>((resolve) => {
        video.requestVideoFrameCallback(resolve);
        track.onended = resolve;
      });
    }
    throw new Error('The camera stopped.');
  }
  return { kind: 'camera', name: 'Camera', frames: frames(), close: track.stop.bind(track) };
}
