import { Box, Button, Group, Stack } from '@mantine/core';
import { type ReactElement, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocale } from '../../../base/i18n/language';
import { STYLE_NONCE } from '../../../base/shell/style-nonce';
import { saveFile } from '../../../base/ui';
import type { Frame } from './plots';

const PNG_SCALE = 3;

async function pngOf(markup: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

interface Props {
  fileName: string;
  frame: Omit<Frame, 'locale' | 'open'>;
  draw: (frame: Frame) => SVGSVGElement;
}

export function Chart({ fileName, frame, draw }: Props): ReactElement {
  const { t } = useTranslation('analysis');
  const { title } = frame;
  const whole = { ...frame, locale: useLocale(), open: t('charts.undecided') };
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const svg = draw(whole);
    svg.setAttribute('aria-hidden', 'true');
    for (const style of svg.querySelectorAll('style')) style.nonce = STYLE_NONCE;
    holder.current?.replaceChildren(svg);
  });

  async function save(format: 'svg' | 'png'): Promise<void> {
    const markup = new XMLSerializer().serializeToString(draw(whole));
    const content = format === 'png' ? await pngOf(markup) : new Blob([markup], { type: 'image/svg+xml' });
    saveFile(`${fileName}.${format}`, content);
  }

  return (
    <Stack gap={2} maw="100%">
      <Box ref={holder} role="img" aria-label={title} bd="1px solid var(--mantine-color-default-border)" />
      <Group gap={4} justify="flex-end">
        {(['svg', 'png'] as const).map((format) => (
          <Button
            key={format}
            variant="subtle"
            size="compact-xs"
            aria-label={t('charts.download', { title, format: format.toUpperCase() })}
            onClick={() => void save(format)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
