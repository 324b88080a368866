// Everything that the page says, in English and in Greek. {0} and {1} are filled in.

const WORDS = {
  play: ["Play", "Παιχνίδι"],
  study: ["Study", "Μελέτη"],
  review: ["Review", "Ανάλυση"],
  runs: ["Runs", "Εκπαίδευση"],
  other_language: ["Ελληνικά", "English"],
  theme: ["Light or dark", "Φωτεινό ή σκοτεινό"],
  lost: ["The server is gone. Every finished turn is saved; this page goes on when it is back.", "Χάθηκε ο διακομιστής. Κάθε ολοκληρωμένη κίνηση έχει σωθεί· η σελίδα θα συνεχίσει μόλις επιστρέψει."],

  portes: ["Portes", "Πόρτες"],
  plakoto: ["Plakoto", "Πλακωτό"],
  fevga: ["Fevga", "Φεύγα"],
  backgammon: ["Backgammon", "Μπακγκάμον"],
  all: ["Portes, Plakoto and Fevga", "Πόρτες, Πλακωτό και Φεύγα"],
  hit_and_run: ["Hit and run at home", "Χτυπάω και φεύγω στην περιοχή"],
  bear_off_pinned: ["Bear off while pinned at home", "Μάζεμα με πλακωμένο στην περιοχή"],
  shut_in: ["Six points before the start", "Εξάπορτο μπροστά στην αφετηρία"],
  opening_shared: ["The opening throw is played", "Παίζεται η αρχική ζαριά"],
  standard: ["Standard rules", "Κανονικοί κανόνες"],
  rules: ["Table rules", "Κανόνες"],

  board: ["The board. Arrow keys choose a point, and Enter takes it.", "Το τάβλι. Τα βέλη επιλέγουν θέση και το Enter την παίρνει."],
  point: ["Point {0}", "Θέση {0}"],
  bar: ["The bar", "Η μπάρα"],
  off: ["Borne off", "Μαζεμένα"],
  light: ["white", "άσπρα"],
  dark: ["black", "μαύρα"],
  pinned: ["pinned", "πλακωμένο"],
  pips: ["{0} pips", "{0} βήματα"],
  dice: ["Dice", "Ζάρια"],

  new_game: ["New game", "Νέο παιχνίδι"],
  game: ["Game", "Παιχνίδι"],
  game_number: ["Game {0}", "Παρτίδα {0}"],
  length: ["Length", "Διάρκεια"],
  once: ["One game of each", "Μία παρτίδα από το καθένα"],
  match_to: ["Match to {0}", "Αγώνας στους {0}"],
  level: ["Level", "Επίπεδο"],
  beginner: ["Beginner", "Αρχάριος"],
  casual: ["Casual", "Ερασιτέχνης"],
  strong: ["Strong", "Δυνατός"],
  expert: ["Expert", "Άσος"],
  tutor: ["Warn me of blunders", "Προειδοποίηση για χοντρά λάθη"],
  two_players: ["Two people at this board", "Δύο παίκτες σε αυτό το τάβλι"],
  start: ["Start", "Ξεκίνα"],
  saved: ["Your games", "Τα παιχνίδια σου"],
  go_on: ["Go on", "Συνέχεια"],
  You: ["You", "Εσύ"],
  White: ["White", "Άσπρα"],
  Black: ["Black", "Μαύρα"],
  opening_throw: ["The opening throw is {0} to {1}.", "Η αρχική ζαριά είναι {0} προς {1}."],
  your_turn: ["Your turn, with {0}.", "Σειρά σου, με {0}."],
  turn_of: ["{0} to play {1}.", "Παίζει: {0}, με {1}."],
  thinking: ["tavli is playing…", "Παίζει το tavli…"],
  last_play: ["{0}, {1}: {2}", "{0}, {1}: {2}"],
  pass: ["no move", "δεν παίζει"],
  done: ["Done", "Εντάξει"],
  undo: ["Undo", "Πίσω"],
  hint: ["Hint", "Βοήθεια"],
  resign: ["Resign", "Παραίτηση"],
  type_play: ["Or type a play, like 24/18 13/11", "Ή γράψε κίνηση, π.χ. 24/18 13/11"],
  warning: ["That is a blunder: it gives up {0} points.", "Αυτό είναι χοντρό λάθος: χάνει {0} πόντους."],
  anyway: ["Play it anyway", "Παίξ’ το"],
  think_again: ["Think again", "Το ξανασκέφτομαι"],
  resign_1: ["Resigning loses 1 point.", "Η παραίτηση κοστίζει 1 πόντο."],
  resign_2: ["Resigning loses 2 points, as the double is likely.", "Η παραίτηση κοστίζει 2 πόντους, γιατί το διπλό είναι πιθανό."],
  play_on: ["Play on", "Συνεχίζω"],
  wins_1: ["{0}: a single win.", "{0}: μονό."],
  wins_2: ["{0}: a double win!", "{0}: διπλό!"],
  tie: ["Both mothers are pinned: a tie.", "Πλακώθηκαν και οι δύο μάνες: ισοπαλία."],
  match_won: ["The match goes to: {0}.", "Τον αγώνα κερδίζει: {0}."],
  next_game: ["Next game", "Επόμενη παρτίδα"],
  review_it: ["Review it", "Ανάλυσέ το"],
  study_it: ["Study this position", "Μελέτη της θέσης"],
  play_keys: ["Keys: D done, U undo, H hint.", "Πλήκτρα: D εντάξει, U πίσω, H βοήθεια."],

  position: ["Position, XGID or GNU Backgammon ID", "Θέση, XGID ή GNU Backgammon ID"],
  depth: ["Depth", "Βάθος"],
  ply: ["{0} ply", "βάθος {0}"],
  match_length: ["Match to", "Αγώνας στους"],
  score: ["Score", "Σκορ"],
  rate: ["Rate", "Αξιολόγηση"],
  roll: ["Roll", "Ζαριά"],
  set_up: ["Set up", "Στήσιμο"],
  swap: ["Other side on roll", "Παίζει ο άλλος"],
  play_from: ["Play from here", "Παίξε από εδώ"],
  roll_out: ["Roll out", "Προσομοίωση"],
  stop: ["Stop", "Στοπ"],
  trials: ["{0} trials", "{0} δοκιμές"],
  try_own: ["Move the checkers to have your own play rated.", "Κούνησε τα πούλια για να αξιολογηθεί η κίνησή σου."],
  follow: ["Go on from this play", "Συνέχεια από αυτή την κίνηση"],
  a_play: ["Play", "Κίνηση"],
  equity: ["Equity", "Αξία"],
  match: ["Match", "Αγώνας"],
  gap: ["Gap", "Διαφορά"],
  chances: ["Chances", "Πιθανότητες"],
  chances_text: ["Wins {0}, double {1}; loses {2}, double {3}", "Κερδίζει {0}, διπλό {1}· χάνει {2}, διπλό {3}"],
  yours: ["yours", "δική σου"],
  brush: ["A click on a point puts down", "Το κλικ σε μια θέση βάζει"],
  brush_us: ["White, on roll", "Άσπρο, που παίζει"],
  brush_them: ["Black", "Μαύρο"],
  brush_erase: ["Nothing: it takes one away", "Τίποτα: βγάζει ένα"],
  set_up_help: ["Checkers that are not on the board are borne off.", "Όσα πούλια δεν είναι στο τάβλι θεωρούνται μαζεμένα."],
  clear: ["Clear", "Άδειασμα"],
  cancel: ["Cancel", "Άκυρο"],

  drop: ["Drop a record here, or choose one: .mat, .txt or .sgf", "Άφησε εδώ μια καταγραφή ή διάλεξε μία: .mat, .txt ή .sgf"],
  if_unnamed: ["If it does not name its game", "Αν δεν λέει το παιχνίδι της"],
  encoding: ["Its text", "Το κείμενό της"],
  greek_windows: ["Greek Windows (cp1253)", "Ελληνικά Windows (cp1253)"],
  western_windows: ["Western Windows (cp1252)", "Δυτικά Windows (cp1252)"],
  too_large: ["The limit for a record here is 1 MiB; tavli analyse takes 16.", "Το όριο για μια καταγραφή εδώ είναι 1 MiB· το tavli analyse δέχεται 16."],
  analysing: ["Analysing…", "Ανάλυση…"],
  player: ["Player", "Παίκτης"],
  errors: ["Errors", "Λάθη"],
  blunders: ["Blunders", "Χοντρά"],
  error: ["Error", "Λάθος"],
  blunder: ["Blunder", "Χοντρό λάθος"],
  luck: ["Luck", "Τύχη"],
  line: ["Line {0}: {1}", "Γραμμή {0}: {1}"],
  curve: ["Equity of {0}", "Αξία για: {0}"],
  turn: ["Turn {0}", "Κίνηση {0}"],
  previous: ["Previous", "Προηγούμενη"],
  next: ["Next", "Επόμενη"],
  next_error: ["Next error", "Επόμενο λάθος"],
  better: ["Better: {0}", "Καλύτερη: {0}"],
  no_turns: ["This game has no turns.", "Αυτή η παρτίδα δεν έχει κινήσεις."],
  review_keys: ["Keys: ← → step, ↑ ↓ errors.", "Πλήκτρα: ← → κινήσεις, ↑ ↓ λάθη."],
  puzzles: ["Errors as puzzles", "Τα λάθη ως ασκήσεις"],
  puzzle: ["Puzzle {0} of {1}", "Άσκηση {0} από {1}"],
  find_best: ["Find the best play of {0}.", "Βρες την καλύτερη κίνηση με {0}."],
  right: ["Right!", "Σωστά!"],
  wrong: ["There is a better play.", "Υπάρχει καλύτερη κίνηση."],
  in_the_game: ["In the game: {0}", "Στην παρτίδα: {0}"],
  show_answer: ["Show the answer", "Δείξε τη λύση"],
  solved: ["Solved: {0}", "Λυμένες: {0}"],
  back: ["Back to the review", "Πίσω στην ανάλυση"],

  no_runs: ["No folder was named. Name training runs and contests when you start the server:", "Δεν δόθηκε φάκελος. Δώσε εκπαιδεύσεις και τουρνουά όταν ξεκινάς τον διακομιστή:"],
  games_played: ["{0} games", "{0} παρτίδες"],
  games: ["Games", "Παρτίδες"],
  a_second: ["{0} a second", "{0} το δευτερόλεπτο"],
  minutes_left: ["{0} min left", "μένουν {0} λεπτά"],
  finished: ["finished", "ολοκληρώθηκε"],
  unfinished: ["not finished", "σε εξέλιξη"],
  strength: ["Points a game against {0}", "Πόντοι ανά παρτίδα με αντίπαλο: {0}"],
  loss: ["Loss", "Σφάλμα μάθησης"],
  model: ["Model", "Μοντέλο"],
  play_it: ["Play it", "Παίξε μαζί του"],
  points_a_game: ["Points a game", "Πόντοι ανά παρτίδα"],
  pairing: ["Pairing", "Ζευγάρι"],
};

/** @typedef {keyof typeof WORDS} Word */

export function language() {
  return localStorage.getItem("language") ?? (navigator.language.startsWith("el") ? "el" : "en");
}

/**
 * @param {Word} word
 * @param {(string | number)[]} values
 */
export function say(word, ...values) {
  return WORDS[word][language() === "el" ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]));
}

/**
 * The server's name for a game, a level or a rule. One that we have no word for stays as it is.
 * @param {string} name
 */
export function term(name) {
  const word = name.replaceAll("-", "_");
  return Object.hasOwn(WORDS, word) ? say(/** @type {Word} */ (word)) : name;
}

/** @param {string[]} rules */
export function rulesText(rules) {
  return rules.map(term).join(", ") || say("standard");
}

/** @param {string} name */
export function playerName(name) {
  return name === "You" || name === "White" || name === "Black" ? say(name) : name;
}

/** @param {string} play */
export function playText(play) {
  return play === "pass" ? say("pass") : play;
}
