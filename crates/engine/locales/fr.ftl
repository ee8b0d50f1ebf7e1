language-name = Français
menu-scores = Scores
menu-settings = Réglages
menu-power-off = Éteindre
menu-resume = Reprendre
menu-new-game = Recommencer
menu-home = Accueil
menu-play = Jouer
menu-play-again = Rejouer
menu-continue = Continuer
menu-hint = Indice
menu-undo = Annuler le coup
menu-resign = Abandonner
menu-other-view = Autre vue
menu-help = Aide
menu-two-people = À deux
menu-robot-easy = Robot Facile
menu-robot-medium = Robot Moyen
menu-robot-hard = Robot Difficile
menu-new-name = Autre prénom
menu-your-name = Ton prénom
menu-language = Langue
menu-brightness = Luminosité
menu-calm = Mode calme
menu-sound = Son
menu-erase = Effacer un nom
menu-all-names = Tous les noms
menu-off = Non
menu-on = Oui

player-numbered = Joueur { $number }
player-robot = Robot

title-pause = Pause
title-start = Partie
title-erase = Effacer
title-name = Prénom { $number }
title-typing = Nom { $number }:
title-symbol = Pion: { $name }
confirm-power-off = Éteindre ?
confirm-drop-game = Effacer partie ?
confirm-resign = Tu abandonnes ?
confirm-erase = Effacer les noms
confirm-forget = Effacer { $name }
confirm-undo = Ôter ton coup ?
confirm-take-over = { $name } joue

keys-play = 5:jouer
keys-open = 5:ouvrir
keys-ok = 5:OK
keys-help = A:aide
keys-help-zero = 0:aide
keys-guest-name = Attends.   5:nom
keys-confirm = 1:oui      *:non
keys-erase = + scores ? 1:oui
keys-move-here = ici ?      1:oui
keys-look = 5:voir en secret
keys-take-over = 5:jouer ici
keys-again-or-home = 5:encore  4:menu
keys-again = 5:encore

board-pass-to = À toi, { $name }
board-thinking = réfléchit...
board-no-seat-1 = Pas de place
board-no-seat-2 = dans ce jeu
board-begun = C'est parti !
board-away = Sans { $name }
board-back = { $name } revient
board-seat-held = Place gardée
board-taken-over = sur la boîte
board-other-device = autre écran
board-link-shared = Lien partagé !
end-won = { $name } gagne
end-draw = Match nul
end-stuck = Plus rien ne va
end-given-up = Abandon
end-step = coup { $step }
end-forfeit = abandon
end-no-score = 0 point
end-scores-full = Scores pleins
end-helped = Aidé: sans score
scores-none = Aucun score
scores-won = Gagné { $won }/{ $played }
scores-against = contre { $name }
scores-alone = Solo
scores-alone-easy = Solo, facile
scores-alone-medium = Solo, moyen
scores-alone-hard = Solo, difficile
save-damaged = Sauvegarde HS
save-partly-damaged = Sauveg. abîmée
save-newer = Version inconnue
done-power-off = Arrêt en cours
done-erase = C'est effacé
done-name = Prénom retenu

guest-no-game-1 = Boîte joueur 2
guest-no-game-2 = L'hôte choisit
guest-no-answer-1 = Hôte introuvable
guest-no-answer-2 = Vérifie le câble
guest-taken-1 = L'hôte a déjà
guest-taken-2 = un invité
guest-not-host-1 = L'autre boîte
guest-not-host-2 = n'est pas l'hôte
guest-other-version-1 = Autre version
guest-other-version-2 = Mettre à jour

notice-hint = Essaie ça
notice-get-ready = Prépare-toi
notice-help-key = A: aide
notice-help-zero = 0: aide
notice-menu-key = *: menu
notice-no-use = Sans effet
notice-no-keypad = Clavier HS
notice-no-matrix = Matrice HS
notice-cannot-save = Non sauvé !
notice-cannot-deal = Impossible
notice-name-taken = Déjà pris
notice-name-full = 8 au plus
notice-name-empty = Tape un nom
notice-no-accent = Sans accent
notice-asked = On demande
notice-box-only = Sur console
notice-asked-already = Demandé
notice-yes-is-one = 1 pour oui
done-drop-game = Remplacée
done-undo = Coup annulé
done-take-over = Place prise

help-menu =
    2,8: haut, bas
    5: choisir
    4 ou *: retour
help-rules =
    5: page suivante
    4: revenir
    #: jouer
help-confirm =
    1 ou #: oui
    {"*"} ou 4: non
help-scores =
    4 ou *: retour
    2,8: joueur
    5: par jeu, puis par rival
help-name =
    2:abc  3:def
    4:ghi  5:jkl
    6:mno  7:pqrs
    8:tuv  9:wxyz
    0: espace, tiret
    1: accent
    {"*"}: effacer
    #: valider
name-accents = aàâă cç eéèêë iîï oô sș tț uùûü
help-hand-over =
    L'autre ne regarde pas.
    5: voir
help-phones = On joue sur les téléphones.
help-no-seat = D'autres jouent. Tu regardes.
help-away = L'absent garde sa place. Pour la prendre: 5 puis 1. Tout le monde le saura.
help-news = Un secret a pu être vu.
help-pause = D ou *: pause, indice...
help-ending =
    5: revanche
    {"*"}: accueil
    B ou 8: détails

sheet-your-turn = À toi de jouer
sheet-turn = { $initial ->
    [vowel] Au tour d'{ $name }
   *[consonant] Au tour de { $name }
}
sheet-both = Les deux joueurs se préparent
sheet-who = Qui est le joueur { $number } ?
sheet-how-to-tap = Appuie sur ce que tu veux jouer, ou utilise les touches.
sheet-no-game = Pas encore de partie
sheet-asleep = La console dort
sheet-how-to-wake = N'importe quelle touche réveille la console.
sheet-wake = La réveiller
sheet-look = Voir en secret
sheet-take-seat = Jouer ici
sheet-hide = Cacher
sheet-back = Retour
sheet-yes = Oui
sheet-no = Non

play-ask-name = Joueur { $number }, ton prénom [{ $default }] :
play-name-taken = Ce prénom est déjà pris. Choisis-en un autre.
play-name-empty = Il faut au moins une lettre.
play-name-too-long = Un prénom a { $most } lettres au plus.
play-name-unprintable = Un prénom ne peut pas contenir de caractères de contrôle ou invisibles.
play-name-unlikely = Cela ressemble à un coup mal tapé ou à un titre. Si c'est un prénom, donne-le avec --names.
play-bad-encoding = Cette ligne n'est pas du texte { $encoding }. Enregistre le fichier en UTF-8, ou règle le terminal sur UTF-8.
play-ask-symbol = { $name }, ton symbole [{ $default }] :
play-bad-symbol = Un symbole est un seul caractère visible, pas plus large qu'une lettre, et autre qu'un point.
play-symbol-taken = Ce symbole est déjà pris. Choisis-en un autre.
play-ask-choice = { $question } ({ $answers }) [{ $default }] :
play-bad-choice = Tape l'un de ces choix, ou seulement Entrée.
play-rules = Les règles
play-how = Tape l'un de ces coups : { $moves }.
play-other-words = Tu peux aussi taper indice, aide, abandon ou quitter.
play-how-to-undo = Pour reprendre un coup, tape annuler.
play-step = Coup { $step }
play-ask-move = { $name }, à toi :
play-hand-over = Passe le clavier à { $name }, puis appuie sur Entrée.
play-hint = Essaie { $move }.
play-undone = Coup annulé.
play-resigns = { $name } abandonne.
play-game-over = Partie terminée. { $headline } ({ $verdict }).
play-wins-so-far = Parties gagnées. { $tally }
play-ask-rematch = Une autre partie ? (oui, non) [non] :
play-ask-undo-or-rematch = Une autre partie ? (oui, non, annuler) [non] :
play-left-over = La partie est finie, donc rien n'a été joué à partir de « { $line } ». Mets chaque partie dans son fichier, ou écris oui entre les deux pour une revanche.

word-yes = oui
word-no = non
word-help = aide
word-hint = indice
word-undo = annuler
word-resign = abandon
word-quit = quitter

simulator-arrows = flèches
simulator-enter = Entrée
simulator-escape = Échap
simulator-tab = Tab
simulator-question-mark = ?
simulator-move = se déplacer
simulator-diagonals = diagonales
simulator-act = choisir, tirer
simulator-back = retour
simulator-ok = OK
simulator-extra = autre action
simulator-help = aide
simulator-view = autre vue
simulator-cell = taper une case
simulator-pause = pause
simulator-quits = quitte
simulator-emulated = Puces émulées
simulator-sketch-keys = S écrit sur Serial, H maintient une touche, R redémarre
simulator-sketch-holding = La prochaine touche reste enfoncée jusqu'à un nouvel appui
simulator-sketch-typing = Entrée envoie la ligne, et Échap revient au clavier
simulator-joined = Joueur 2, relié à { $port }
simulator-attached = En direct de { $port }

forfeit-crash = { $name } perd par forfait : le programme s'est arrêté avant la fin de la partie ({ $detail }).
forfeit-timeout = { $name } perd par forfait : aucun coup dans le délai. Le programme vide-t-il sa sortie (flush) après chaque ligne ? S'il est lent à démarrer ou à réfléchir, augmente --move-time.
forfeit-flood = { $name } perd par forfait : le programme a beaucoup trop écrit pour un seul coup.
forfeit-illegal = { $name } perd par forfait : sa réponse n'est pas un coup permis ({ $detail }).
forfeit-size = { $name } perd par forfait : le programme refuse ce plateau ({ $detail }). Un moteur Gomocup ne doit accepter que la taille 20, plus grande que toutes celles d'ici. Essaie un autre moteur.
forfeit-stderr = Sa sortie d'erreur se termine par ces lignes :
forfeit-confined = Un programme ne peut écrire que dans le dossier indiqué par TMPDIR, et n'a pas de réseau. --unconfined lève ces limites.
forfeit-verdict = par forfait

tournament-heading = { $game }. Parties par paire : { $games }. Graine : { $seed }.
tournament-partial = CLASSEMENT PARTIEL. Parties jouées : { $played } sur { $planned }.
tournament-left-out = { $name } ne participe pas : le programme n'a joué aucun coup lors de son essai.
tournament-player = Joueur
tournament-score = Score
tournament-interval = Intervalle à 95 %
tournament-won = Gagnées
tournament-drawn = Nulles
tournament-lost = Perdues
tournament-forfeits = Forfaits
tournament-note = Une partie nulle vaut une demi-victoire, et un forfait compte comme une défaite.
tournament-first-forfeit = Partie { $number } :

replay-ask = Appuie sur Entrée pour continuer, ou tape annuler ou quitter :
replay-missed-win = Erreur ! Ce coup laisse échapper la victoire, que { $move } aurait gardée.
replay-missed-draw = Erreur ! Ce coup laisse échapper la partie nulle, que { $move } aurait gardée.
replay-same = Le robot difficile aurait joué le même coup.
replay-other = Le robot difficile aurait joué { $move }.
replay-unfinished = La partie n'a pas été terminée.
