/** @file Declares the types that the page's modules share, and that the server knows nothing of. */

/** All that `drawBoard` needs. Without `moves`, no piece is a button. */
interface Scene {
  game: Game;
  board: Board;
  moves?: MoveRange[];
  /** Whether a large heap gets a field. */
  hasFields?: boolean;
  /** The coach's bundles, which are drawn in place of the board's own. */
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
  /** Takes what is for staff from an update. */
  receive(update: Update): void;
  /** Draws the staff's tabs. */
  render(): void;
  /** Returns the button that stops watching a student. */
  drawBackToClass(): Node;
  /** Returns a teacher's controls for the arena. */
  drawArenaButtons(phase: Arena["phase"]): (Node | false)[];
  /** Returns the button that bars a name, or false for a default name. */
  drawRemoveName(name: string): Node | false;
  /** Returns what to ask before logging out, if the page has the only copy of some codes. */
  askAboutUnprintedCodes(): Question | null;
}

/** What a game is chosen for. */
interface Purpose {
  /** The dialog's title, and the label of the button that starts the game. */
  labels: { title: string; start: string };
  /** The id of the field that the chooser has only for this purpose. */
  option: string;
  /** Returns what is wrong with that field, if anything. */
  fault?(): string | false;
  /** Returns whether the dialog asks who starts. */
  hasSide(): boolean;
  /** Asks first if starting would lose something, and gives whether to go ahead. */
  mayStart?(): Promise<boolean | null> | boolean;
  /** Returns the command to send, with the game's notation in it. */
  line(notation: string): string;
}

/** What `askFirst` puts in its dialog. */
interface Question {
  title: string;
  detail: string;
  yes: string;
  no: string;
  /** Whether yes loses nothing, and so gets the focus. */
  isYesSafe?: boolean;
  /** Whether the question stays open while the page is offline. */
  worksOffline?: boolean;
}

/** What some browsers add to the document. */
interface Document {
  /** Whether the tab has come back after Chrome unloaded it to save memory. */
  wasDiscarded?: boolean;
}

/** What index.html adds to the window. */
interface Window {
  /** The socket that index.html opens while the scripts load, until a `Connection` takes it. */
  firstSocket?: WebSocket;
}
