import { useRef } from 'react';
import type { Schemas } from '../../base/api/client';
import type { ChooseEncoding } from '../../base/ui';

type Encodings = NonNullable<Schemas['FolderImport']['encodings']>;

interface FileEncodings {
  chosen: () => Encodings;
  choose: ChooseEncoding;
  forget: () => void;
}

/** The encodings that the user has picked for files of a campaign folder. Its other files stay in UTF-8. */
export function useFileEncodings(): FileEncodings {
  const chosen = useRef<Encodings>([]);
  return {
    chosen: () => chosen.current,
    choose(encoding, files) {
      chosen.current = [...chosen.current, ...files.slice(0, 100).map((file) => ({ file, encoding }))];
    },
    forget() {
      chosen.current = [];
    },
  };
}
