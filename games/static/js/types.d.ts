// The messages of docs/api.md, as the page's modules see them.

interface Player {
  seat: number;
  user_id: number | null;
  name: string;
  kind: string;
  automated?: boolean;
  score: number;
  rank: number | null;
  sets: number;
  wrong: number;
  hints: number;
  resigned: boolean;
  away: boolean;
  handicap?: number;
  rest_ends_at?: string | null;
  lag_ms?: number;
  turns?: number;
  flips?: number;
  may_announce?: boolean;
  fines?: { in_play: number; behind: number; fingers: number; wafers: number } | null;
}

interface Rules {
  play: string;
  pack: Record<string, string[]>;
  pack_size: number;
  purity: string;
  set_size: number;
  table?: number;
  extra: number;
  hints?: boolean;
  chain?: number;
  late_join?: boolean;
  sets?: number;
  tables?: number;
  shuffle?: boolean;
  cooperative?: boolean;
  wrong_seconds?: number;
  free_mistakes?: boolean;
  turn_seconds?: number;
  extra_cards?: "auto" | "agreed" | "paid";
  penalty: number;
  call_seconds: number;
  target: number | null;
  min_players: number;
  max_players: number;
  [key: string]: unknown;
}

interface FoundSet {
  seat: number;
  cards: string[];
  took_ms: number;
}

interface Announcement {
  seat: number;
  sets: number;
  cards: number;
  penalty: number;
  lost: number;
}

interface View {
  id: string;
  ruleset: string;
  ruleset_name: string;
  rules: Rules;
  house_rules: boolean;
  private: boolean;
  rated: boolean;
  rated_asked: boolean;
  unrated_reason: string | null;
  daily: string | null;
  tournament: string | null;
  practice: boolean;
  arranged: boolean;
  seats_reserved: boolean;
  rematch: boolean;
  lesson?: boolean;
  scores_hidden?: boolean;
  sealed: boolean;
  status: "waiting" | "playing" | "finished" | "abandoned";
  seq: number;
  host: number | null;
  starts_at: string | null;
  started_at: string | null;
  ends_at: string | null;
  ended_at: string | null;
  ending: string | null;
  called_off: boolean;
  next_game: string | null;
  auto_start?: boolean;
  may_pause: boolean;
  paused: boolean;
  paused_by?: number | null;
  paused_at?: string;
  pause_ends_at?: string;
  paused_ms?: number;
  players: Player[];
  table: (string | null)[];
  deck_left: number;
  caller: number | null;
  last_set: string[] | null;
  call_ends_at?: string | null;
  asked?: number[];
  keeper_id: number | null;
  turn?: number | null;
  turn_ends_at?: string | null;
  sets_this_turn?: number;
  up?: number[];
  miss?: string | null;
  miss_parts?: Parts;
  announcements?: Announcement[];
  hinted?: string[];
  found?: string[][];
  missed?: string[][];
  table_number?: number;
  team_score?: number;
  penalty_ms?: number;
  wrong_cost?: { points: number; seconds: number };
  recent_sets?: FoundSet[];
}

/** Which fields an event has depends on its type. */
interface GameEvent {
  type: string;
  seat: number;
  name: string;
  cards: string[];
  reason: string;
  points: number;
  took_ms: number;
  slot: number;
  slots: number[];
  extra: boolean;
  completed_by?: string;
}

interface Result {
  id: string;
  outcome: "ok" | "wrong" | "late" | "refused";
  seq: number;
  code: string;
  detail: string;
  parts?: Parts;
  cards?: string[];
}

/** What the server writes into the game's page. */
/** See `games/play/page_names.py`. */
interface PageNames {
  titles?: Record<string, string>;
  names?: Record<string, string>;
}

interface Start extends PageNames {
  game: View;
  user_id: number | null;
  now_ms: number;
  countdown: number;
  rulesets: Record<string, Rules>;
  /** The slugs of people's own ones, by the alias that a socket gives while they are private. */
  aliases: Record<string, string>;
}

/** One move of a replay, and the game as it left it. */
interface Frame {
  parts: Parts | null;
  at_ms: number;
  text: string;
  wrong: boolean;
  cards: string[];
  slot: number | null;
  table: (string | null)[];
  last_set: string[] | null;
  scores: number[];
  sets: string[][];
}

/** A text from the server: for each sentence, its pieces of text and its colours. */
type Parts = (string | { color: number; form: number; word: string })[][];

/** See `games/offline/page.py`. */
interface OfflineStart {
  game: View;
  reasons: Record<string, Parts>[];
  address: string;
}
