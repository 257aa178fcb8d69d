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
  card_orientation: "auto" | "upright" | "sideways";
  close_gaps: boolean;
  focus_mode: boolean;
  keys: boolean;
  /** A `KeyboardEvent.code` for each place, down the columns. Empty for the standard keys. */
  card_keys: string[];
  sound: boolean;
  /** From 0 to 100. */
  volume: number;
  time_zone: string;
}

interface Window {
  /** What `theme.js` found: the account's preferences, or else the browser's. */
  chosen: { preferences: Partial<Preferences>; storageKey: string };
}

/** Translations, one for each module of the page. See `config/common/scripts.py`. */
declare var catalogues:
  | {
      address?: string;
      plural: (count: number) => number;
      messages: Record<string, string | string[]>;
    }[]
  | undefined;
