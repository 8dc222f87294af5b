import type { CSSProperties } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  image: ImageData;
  label: string;
  /** The square of pixels to show, if not all of them. */
  window?: { left: number; top: number; side: number };
  style?: CSSProperties;
}

export function Pixels({ image, label, window, style }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { left = 0, top = 0, side } = window ?? {};
  const [width, height] = [side ?? image.width, side ?? image.height];
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.putImageData(image, -left, -top);
  }, [image, left, top, width, height]);
  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      style={style}
      role="img"
      aria-label={label}
    />
  );
}
