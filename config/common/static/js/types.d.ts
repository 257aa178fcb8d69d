interface OwnColor {
  hex: string;
  word: string;
  letter: string;
}

interface Preferences {
  theme: string;
  palette: string;
  colors?: OwnColor[];
  letters: boolean;
  keys: boolean;
  sound: boolean;
  time_zone: string;
}

interface Window {
  /** What `theme.js` found: the account's preferences, or else the browser's. */
  chosen: { preferences: Partial<Preferences> };
}

/** Translations, one for each module of the page. See `config/common/scripts.py`. */
declare var catalogues:
  | {
      address?: string;
      plural: (count: number) => number;
      messages: Record<string, string | string[]>;
    }[]
  | undefined;
