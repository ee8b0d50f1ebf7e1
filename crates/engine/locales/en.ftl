### The box's own screens, and `gridbox play`.
### $name is a player's name, such as Éléonore
### $initial comes with each name, and is vowel or consonant
### $number is a player's number, up to 2
### $won is a count of wins, up to 999
### $played is a count of games, up to 999
### $most is the longest that a name may be, up to 24
### $step is the number of a move, up to 81
### $symbol is a player's mark, such as X
### $move is a move as it is typed, such as 4-6
### $moves is a list of moves, such as 4-6
### $question is a question's title, such as Grid
### $answers is a list of its answers, such as 3x3
### $default is what Enter chooses, such as 3x3
### $headline says who won, as in Draw
### $verdict says how, as in step
### $encoding is a way to store text, such as UTF-16LE
### $port is a serial port or a socket, such as /dev/serial0
### $tally lists each player's wins, as in Zoé
### $detail is a program's exit status or its refused line, such as 4-4
### $game is a game with its options, such as Morpion
### $games is a count of games, up to 999
### $planned is a count of games, up to 999
### $line is a line that was typed, such as 2-2
### $seed is the number that repeats a tournament, such as 42

## Entries of menus. Up to 15 letters.

# The language's own name for itself, for whoever cannot read the one in force.
language-name = English
menu-scores = Scores
menu-settings = Settings
menu-power-off = Power off
menu-resume = Resume
menu-new-game = New game
menu-home = Home
menu-play = Play
menu-play-again = Play again
menu-continue = Continue
menu-hint = Hint
menu-undo = Undo
menu-resign = Resign
menu-other-view = Other view
menu-help = Help
menu-two-people = Two people
menu-robot-easy = Robot: Easy
menu-robot-medium = Robot: Medium
menu-robot-hard = Robot: Hard
menu-new-name = New name
menu-your-name = Your name
menu-language = Language
menu-brightness = Brightness
menu-calm = Calm mode
menu-sound = Sound
menu-erase = Erase names
menu-all-names = All names
menu-off = Off
menu-on = On

## Players who have given no name. Up to 8 letters.

player-numbered = Player { $number }
player-robot = Robot

## Titles of menus, and questions to confirm. Up to 16 letters.

# Up to 12 letters.
title-pause = Pause
# Up to 12 letters.
title-start = New game
# Up to 8 letters.
title-erase = Erase
title-name = Name { $number }
# Before the name that is being typed. Up to 7 letters.
title-typing = Name { $number }:
title-symbol = { $name }'s mark
confirm-power-off = Power off?
confirm-drop-game = Erase old game?
confirm-resign = { $name } resign?
# Above keys-erase.
confirm-erase = Erase all names
# Above keys-erase.
confirm-forget = Erase { $name }
# The player at the other box asks to take back their move, and so yours too.
confirm-undo = Undo your move?
# Above keys-move-here: shall a player who is away play at this box from now on?
confirm-take-over = Move { $name }

## What the keys do, on the second line. Up to 16 letters.

keys-play = 5:play
keys-open = 5:open
# Beside an entry, if there is room. Up to 8 letters.
keys-ok = 5:OK
# Shown beside keys-play or keys-open, if there is room. Up to 8 letters.
keys-help = A:help
# The same, on a keypad with no letters. Up to 8 letters.
keys-help-zero = 0:help
keys-guest-name = Wait.  5:my name
keys-confirm = 1:yes       *:no
keys-erase = + scores?  1:yes
keys-move-here = here? 1:yes *:no
keys-look = 5:look in secret
# Under board-away.
keys-take-over = 5:take the seat
keys-again-or-home = 5:again   4:home
# Beside end-step and the like. Up to 8 letters.
keys-again = 5:again

## Whole lines of the LCD. Up to 16 letters.

board-pass-to = Pass to { $name }
# Under a player's name.
board-thinking = is thinking...
# On a phone whose player is not in the game.
board-no-seat-1 = You have no seat
board-no-seat-2 = in this game
# Under a game's name, for onlookers.
board-begun = The game is on
# A player's phone or second box has dropped out, or has come back.
board-away = { $name } is away
board-back = { $name } is back
board-seat-held = The seat is held
# Under a player's name. Up to 13 letters.
board-taken-over = is at the box
# Under a player's name. Up to 13 letters.
board-other-device = on new device
# In place of board-pass-to, while a player's link is open on two devices.
board-link-shared = Link is shared!
end-won = { $name } won
end-draw = It is a draw
end-stuck = No move left
end-given-up = Given up
# This and the next two share a line with keys-again. Up to 10 letters.
end-step = step { $step }
# Up to 10 letters.
end-forfeit = forfeit
# Up to 10 letters.
end-no-score = no score
end-scores-full = Scores are full
# A game that is won with a hint or an undo is not counted.
end-helped = Helped: no score
scores-none = None yet
scores-won = Won { $won } of { $played }
scores-against = against { $name }
scores-alone = Solo
scores-alone-easy = Solo, easy
scores-alone-medium = Solo, medium
scores-alone-hard = Solo, hard
save-damaged = Save was damaged
save-partly-damaged = Save partly lost
save-newer = Save is too new
done-power-off = Powering off
done-erase = Erased
done-name = Name saved

## Two boxes. Each pair is the two lines of one screen. Up to 16 letters.

guest-no-game-1 = Player two's box
guest-no-game-2 = Host picks game
guest-no-answer-1 = Looking for host
guest-no-answer-2 = Check the cable
guest-taken-1 = The host already
guest-taken-2 = has a guest
guest-not-host-1 = The other box
guest-not-host-2 = is not a host
guest-other-version-1 = Versions differ
guest-other-version-2 = Update gridbox

## Passing messages, which may come beside a cell's name. Up to 11 letters.

notice-hint = Try this
notice-get-ready = Get ready
notice-help-key = A for help
notice-help-zero = 0 for help
notice-menu-key = * for menu
notice-no-use = No use here
notice-no-keypad = No keypad
notice-no-matrix = No matrix
notice-cannot-save = Cannot save
notice-cannot-deal = Cannot deal
notice-name-taken = Name taken
notice-name-full = 8 at most
notice-name-empty = Type a name
notice-no-accent = No accent
# An undo needs the consent of the player at the other box.
notice-asked = Asking...
# Settings and Power off are not for phones.
notice-box-only = Use the box
notice-asked-already = Asked once
notice-yes-is-one = 1 for yes
done-drop-game = Old erased
done-undo = Move undone
done-take-over = Seat moved

## Shown on the LCD a page at a time. A page holds a line of 16 letters and one of 13, so keep
## each sentence, and each line that you write, that short.

help-menu =
    2,8: up, down
    5: choose
    4 or *: back
help-rules =
    5: next page
    4: page back
    #: play now
help-confirm =
    1 or #: yes
    {"*"} or 4: no
help-scores =
    2,8: player
    4 or *: back
    5: by game, then by rival
help-name =
    2:abc  3:def
    4:ghi  5:jkl
    6:mno  7:pqrs
    8:tuv  9:wxyz
    0: space, dash
    1: accent
    {"*"}: erase
    #: done
# Not shown: the letters that the key 1 steps through in a name. Put your own first.
name-accents = aàâă cç eéèêë iîï oô sș tț uùûü
help-hand-over =
    The other player looks away.
    5: show secrets
help-phones = The players use their phones.
help-no-seat = Others play. You watch.
help-away = An absent player keeps a seat. At the box, 5, 1 takes it. Everybody is then told.
help-news = Secrets may have been seen.
help-pause = D or *: pause, hint, undo
help-ending =
    5: play again
    {"*"}: home
    B or 8: details

## The page in a browser: headings, and buttons.

sheet-your-turn = Your turn
sheet-turn = { $name }'s turn
sheet-both = Both players are getting ready
sheet-who = Who is player { $number }?
sheet-how-to-tap = Tap what you want to play, or use the keys.
sheet-no-game = No game yet
sheet-asleep = The box is asleep
sheet-how-to-wake = Any key wakes the box.
sheet-wake = Wake it
sheet-look = Look in secret
sheet-take-seat = Take the seat
sheet-hide = Hide
sheet-back = Back
sheet-yes = Yes
sheet-no = No

## `gridbox play`, in a terminal.

play-ask-name = Player { $number }, your first name [{ $default }]:
play-name-taken = That name is taken. Choose another.
play-name-empty = A name needs a letter.
play-name-too-long = A name has { $most } letters at most.
play-name-unprintable = A name cannot hold control characters or invisible ones.
play-name-unlikely = That looks like a mistyped move or a heading. If it is a name, give it with --names.
play-bad-encoding = That line is not { $encoding } text. Save the file as UTF-8, or set the terminal to UTF-8.
play-ask-symbol = { $name }, your symbol [{ $default }]:
play-bad-symbol = A symbol is one visible character, as narrow as a letter, and not a dot.
play-symbol-taken = That symbol is taken. Choose another.
play-ask-choice = { $question } ({ $answers }) [{ $default }]:
play-bad-choice = Type one of those, or just Enter.
play-rules = The rules
play-how = Type one of these moves: { $moves }.
play-other-words = You can also type hint, help, resign or quit.
play-how-to-undo = To take a move back, type undo.
play-step = Step { $step }
play-ask-move = { $name }, your move:
play-hand-over = Pass the keyboard to { $name }, then press Enter.
play-hint = Try { $move }.
play-undone = Taken back.
play-resigns = { $name } resigns.
play-game-over = Game over. { $headline } ({ $verdict }).
play-wins-so-far = Games won. { $tally }
play-ask-rematch = Play again? (yes, no) [no]:
play-ask-undo-or-rematch = Play again? (yes, no, undo) [no]:
play-left-over = The game is over, so the input from "{ $line }" on was not played. Give each game its own file, or put yes between them for a rematch.

## Words that a player may type in a terminal. The English ones always work too.

word-yes = yes
word-no = no
word-help = help
word-hint = hint
word-undo = undo
word-resign = resign
word-quit = quit

## The terminal's legend: keys of the computer. Up to 7 letters.

simulator-arrows = arrows
simulator-enter = Enter
simulator-escape = Esc
simulator-tab = Tab
simulator-question-mark = ?

## The terminal's legend: what the keys do. Up to 14 letters.

simulator-move = move
simulator-diagonals = diagonals
simulator-act = choose, fire
simulator-back = back
simulator-ok = OK
simulator-extra = extra
simulator-help = help
simulator-view = other view
simulator-cell = type a cell
simulator-pause = pause
# It follows the letter Q.
simulator-quits = quits

## The foot of the terminal.

simulator-emulated = Emulated chips
simulator-sketch-keys = S types to Serial, H holds a key down, R resets
simulator-sketch-holding = The next key stays down until you press it again
simulator-sketch-typing = Enter sends the line, and Esc goes back to the keypad
simulator-joined = Player two, joined to { $port }
simulator-attached = Live on { $port }

## A program that forfeits, in a terminal.

forfeit-crash = { $name } forfeits: it stopped before the end of the game ({ $detail }).
forfeit-timeout = { $name } forfeits: no move came in time. Does it flush each line that it prints? If it is slow to start or to think, raise --move-time.
forfeit-flood = { $name } forfeits: it printed far too much for one move.
forfeit-illegal = { $name } forfeits: its answer is not a legal move ({ $detail }).
forfeit-size = { $name } forfeits: it refuses this board ({ $detail }). A Gomocup engine need only support size 20, which is larger than any here. Try another engine.
forfeit-stderr = Its standard error ended with these lines:
forfeit-confined = A bot may write only in the folder that TMPDIR names, and has no network. --unconfined lifts this.
forfeit-verdict = by forfeit

## `gridbox tournament`, in a terminal.

tournament-heading = { $game }. Games for each pair: { $games }. Seed: { $seed }.
tournament-partial = PARTIAL STANDINGS. Games played: { $played } of { $planned }.
tournament-left-out = { $name } is left out, since it gave no move when it was tried.
tournament-player = Player
tournament-score = Score
tournament-interval = 95% interval
tournament-won = Won
tournament-drawn = Drawn
tournament-lost = Lost
tournament-forfeits = Forfeits
tournament-note = A draw scores half a win, and a forfeit counts as lost.
tournament-first-forfeit = Game { $number }:

## `gridbox replay`, in a terminal.

replay-ask = Press Enter to go on, or type undo or quit:
replay-missed-win = Mistake! This throws away a win, which { $move } would have kept.
replay-missed-draw = Mistake! This throws away a draw, which { $move } would have kept.
replay-same = The hard robot would have played the same.
replay-other = The hard robot would have played { $move }.
replay-unfinished = The game was left unfinished.
