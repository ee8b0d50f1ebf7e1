//! What `gridbox play` says, beyond the games' own words.

use crate::ui::Phrase;

pub const ASK_NAME: Phrase = Phrase::new(
    "Player {}, your first name [{}]: ",
    "Joueur {}, ton prénom [{}] : ",
    "Jucătorul {}, prenumele tău [{}]: ",
);
pub const NAME_TAKEN: Phrase = Phrase::new(
    "That name is taken. Choose another.",
    "Ce prénom est déjà pris. Choisis-en un autre.",
    "Numele este deja luat. Alege altul.",
);
pub const ASK_SYMBOL: Phrase = Phrase::new(
    "{}, your symbol [{}]: ",
    "{}, ton symbole [{}] : ",
    "{}, simbolul tău [{}]: ",
);
pub const BAD_SYMBOL: Phrase = Phrase::new(
    "A symbol is one visible character, and not a dot.",
    "Un symbole est un seul caractère visible, autre qu'un point.",
    "Simbolul este un singur caracter vizibil, dar nu punct.",
);
pub const SYMBOL_TAKEN: Phrase = Phrase::new(
    "That symbol is taken. Choose another.",
    "Ce symbole est déjà pris. Choisis-en un autre.",
    "Simbolul este deja luat. Alege altul.",
);
pub const ASK_CHOICE: Phrase = Phrase::new("{} ({}) [{}]: ", "{} ({}) [{}] : ", "{} ({}) [{}]: ");
pub const BAD_CHOICE: Phrase = Phrase::new(
    "Type one of those, or just Enter.",
    "Tape l'un de ces choix, ou seulement Entrée.",
    "Scrie una dintre variante sau apasă doar Enter.",
);

pub const RULES: Phrase = Phrase::new("The rules", "Les règles", "Regulile");
pub const OTHER_WORDS: Phrase = Phrase::new(
    "You can also type hint, help, resign or quit.",
    "Tu peux aussi taper indice, aide, abandon ou quitter.",
    "Mai poți scrie indiciu, ajutor, abandon sau ieșire.",
);
pub const HOW_TO_UNDO: Phrase = Phrase::new(
    "To take a move back, type undo.",
    "Pour reprendre un coup, tape annuler.",
    "Ca să iei o mutare înapoi, scrie anulează.",
);
pub const STEP: Phrase = Phrase::new("Step {}", "Coup {}", "Pasul {}");
pub const ASK_MOVE: Phrase = Phrase::new("{}, your move: ", "{}, à toi : ", "{}, e rândul tău: ");
pub const HAND_OVER: Phrase = Phrase::new(
    "Pass the keyboard to {}, then press Enter. ",
    "Passe le clavier à {}, puis appuie sur Entrée. ",
    "Urmează {}. Când are tastatura, apasă Enter. ",
);
pub const HINT: Phrase = Phrase::new("Try {}.", "Essaie {}.", "Încearcă {}.");
pub const UNDONE: Phrase = Phrase::new("Taken back.", "Coup annulé.", "Mutare anulată.");
pub const GAME_OVER: Phrase = Phrase::new(
    "Game over. {} ({}).",
    "Partie terminée. {} ({}).",
    "Joc încheiat. {} ({}).",
);
pub const RESIGNS: Phrase = Phrase::new("{} resigns.", "{} abandonne.", "{} abandonează.");
pub const WINS_SO_FAR: Phrase = Phrase::new(
    "Games won. {}",
    "Parties gagnées. {}",
    "Jocuri câștigate. {}",
);
pub const ASK_REMATCH: Phrase = Phrase::new(
    "Play again? (yes, no) [no]: ",
    "Une autre partie ? (oui, non) [non] : ",
    "Încă un joc? (da, nu) [nu]: ",
);
pub const ASK_UNDO_OR_REMATCH: Phrase = Phrase::new(
    "Play again? (yes, no, undo) [no]: ",
    "Une autre partie ? (oui, non, annuler) [non] : ",
    "Încă un joc? (da, nu, anulează) [nu]: ",
);
