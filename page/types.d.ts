// Types that the page's modules share, and that the server knows nothing of.

/** All that `drawBoard` needs. Without `moves`, no piece is a button. */
interface Scene {
  game: Game;
  board: Board;
  moves?: MoveRange[];
  /** Whether a large heap gets a field. */
  hasFields?: boolean;
  /** The coach's, in place of the board's own. */
  groups?: Group[][] | null;
  /** The moves that win, if the student has asked. */
  winning?: Move[] | null;
  /** A move to point out as the right one. */
  best?: Move | null;
  /** A move that is being made, or looked back on. */
  played?: Move | null;
  /** The rounds that led here. */
  rounds?: Round[];
}

/** What the staff's bundle adds to the student's page. */
interface StaffParts {
  receive(update: Update): void;
  render(): void;
  drawBackToClass(): Node;
  drawArenaButtons(phase: Arena["phase"]): (Node | false)[];
  drawRemoveName(name: string): Node | false;
  askAboutUnprintedCodes(): Question | null;
}

/** What a game is chosen for. */
interface Purpose {
  labels: { title: string; start: string };
  /** The id of the field that the chooser has only for this. */
  option: string;
  /** What is wrong with that field, if anything. */
  fault?(): string | false;
  /** Whether it asks who starts. */
  hasSide(): boolean;
  /** False if starting would lose something, and they think better of it. */
  mayStart?(): Promise<boolean | null> | boolean;
  /** The command, with the game's notation in it. */
  line(notation: string): string;
}

/** What `askFirst` puts in its dialog. */
interface Question {
  title: string;
  detail: string;
  yes: string;
  no: string;
  isYesSafe?: boolean;
  worksOffline?: boolean;
}

interface Document {
  /** Chrome unloaded the tab to save memory, and this is its return. */
  wasDiscarded?: boolean;
}

interface Window {
  firstSocket?: WebSocket;
}
