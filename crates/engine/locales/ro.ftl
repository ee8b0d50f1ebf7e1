language-name = Română
menu-scores = Clasament
menu-settings = Setări
menu-power-off = Oprire
menu-resume = Continuă
menu-new-game = Joc nou
menu-home = Acasă
menu-play = Joacă
menu-play-again = Joacă din nou
menu-continue = Continuă
menu-hint = Indiciu
menu-undo = Anulează
menu-resign = Abandonează
menu-other-view = Altă vedere
menu-help = Ajutor
menu-two-people = În doi
menu-robot-easy = Robot: Ușor
menu-robot-medium = Robot: Mediu
menu-robot-hard = Robot: Greu
menu-new-name = Nume nou
menu-your-name = Numele tău
menu-language = Limba
menu-brightness = Lumină
menu-calm = Mod calm
menu-sound = Sunet
menu-erase = Șterge nume
menu-all-names = Toate numele
menu-off = Nu
menu-on = Da

player-numbered = Jucător{ $number }
player-robot = Robot

title-pause = Pauză
title-start = Joc nou
title-erase = Șterge
title-name = Nume { $number }
title-typing = Nume { $number }:
title-symbol = Semn: { $name }
confirm-power-off = Oprești consola?
confirm-drop-game = Ștergi jocul?
confirm-resign = Renunți?
confirm-erase = Ștergi numele
confirm-forget = Ștergi { $name }
confirm-undo = Anulezi mutarea?
confirm-take-over = { $name } joacă

keys-play = 5:joacă
keys-open = 5:intră
keys-ok = 5:OK
keys-help = A:ajutor
keys-help-zero = 0:ajutor
keys-guest-name = Așteaptă. 5:nume
keys-confirm = 1:da        *:nu
keys-erase = și scorul?  1:da
keys-move-here = aici?  1:da *:nu
keys-look = 5:vezi în secret
keys-take-over = 5:preia locul
keys-again-or-home = 5:iar     4:ieși
keys-again = 5:iar

board-pass-to = Urmează { $name }
board-thinking = se gândește...
board-no-seat-1 = Nu ai loc
board-no-seat-2 = în acest joc
board-begun = Jocul a început
board-away = Fără { $name }
board-back = { $name } revine
board-seat-held = Loc păstrat
board-taken-over = e la consolă
board-other-device = pe alt ecran
board-link-shared = Link partajat!
end-won = { $name } câștigă
end-draw = Remiză
end-stuck = Nicio mutare
end-given-up = Abandon
end-step = mutarea { $step }
end-forfeit = abandon
end-no-score = fără scor
end-scores-full = Clasament plin
end-helped = Cu ajutor: 0 pct
scores-none = Niciun scor
scores-won = Victorii { $won }/{ $played }
scores-against = contra { $name }
scores-alone = Solo
scores-alone-easy = Solo, ușor
scores-alone-medium = Solo, mediu
scores-alone-hard = Solo, greu
save-damaged = Salvare stricată
save-partly-damaged = Salvare parțială
save-newer = Salvare mai nouă
done-power-off = Se oprește
done-erase = S-a șters
done-name = Nume salvat

guest-no-game-1 = Consola nr. 2
guest-no-game-2 = Gazda alege
guest-no-answer-1 = Caut gazda
guest-no-answer-2 = Verifică cablul
guest-taken-1 = Gazda are deja
guest-taken-2 = un oaspete
guest-not-host-1 = Cealaltă consolă
guest-not-host-2 = nu este gazdă
guest-other-version-1 = Altă versiune
guest-other-version-2 = Actualizează

notice-hint = Încearcă
notice-get-ready = Fii gata
notice-help-key = A: ajutor
notice-help-zero = 0: ajutor
notice-menu-key = *: meniu
notice-no-use = Fără efect
notice-no-keypad = Fără taste
notice-no-matrix = Fără LEDuri
notice-cannot-save = Nesalvat!
notice-cannot-deal = Imposibil
notice-name-taken = Nume luat
notice-name-full = Cel mult 8
notice-name-empty = Scrie nume
notice-no-accent = Fără semn
notice-asked = Întreb...
notice-box-only = Pe consolă
notice-asked-already = Ai întrebat
notice-yes-is-one = 1 pentru da
done-drop-game = Înlocuit
done-undo = S-a anulat
done-take-over = Loc preluat

help-menu =
    2,8: sus, jos
    5: alege
    4 sau *: înapoi
help-rules =
    5: mai departe
    4: înapoi
    #: joacă acum
help-confirm =
    1 sau #: da
    {"*"} sau 4: nu
help-scores =
    4 sau *: înapoi
    2,8: jucător
    5: pe jocuri, apoi rivali
help-name =
    2:abc  3:def
    4:ghi  5:jkl
    6:mno  7:pqrs
    8:tuv  9:wxyz
    0: spațiu, linie
    1: diacritice
    {"*"}: șterge
    #: gata
name-accents = aăâà cç eéèêë iîï oô sș tț uùûü
help-hand-over =
    Celălalt jucător nu se uită.
    5: arată
help-phones = Se joacă pe telefoane.
help-no-seat = Joacă alții. Tu privești.
help-away = Locul celui dus e păstrat. La consolă, 5, 1 îl preia. Apoi află toți.
help-news = Poate s-a văzut un secret.
help-pause = D sau *: pauză, indiciu...
help-ending =
    5: revanșă
    {"*"}: acasă
    B sau 8: detalii

sheet-your-turn = E rândul tău
sheet-turn = { $name } e la rând
sheet-both = Ambii jucători se pregătesc
sheet-who = Cine e jucătorul { $number }?
sheet-how-to-tap = Atinge ce vrei să joci sau folosește tastele.
sheet-no-game = Încă niciun joc
sheet-asleep = Consola doarme
sheet-how-to-wake = Orice tastă trezește consola.
sheet-wake = Trezește-o
sheet-look = Vezi în secret
sheet-take-seat = Preia locul
sheet-hide = Ascunde
sheet-back = Înapoi
sheet-yes = Da
sheet-no = Nu

play-ask-name = Jucătorul { $number }, prenumele tău [{ $default }]:
play-name-taken = Numele este deja luat. Alege altul.
play-name-empty = Numele trebuie să aibă cel puțin o literă.
play-name-too-long = Numele are cel mult { $most } de litere.
play-name-unprintable = Numele nu poate conține caractere de control sau invizibile.
play-name-unlikely = Pare o mutare scrisă greșit sau un titlu. Dacă este un nume, scrie-l după --names.
play-bad-encoding = Acest rând nu este text { $encoding }. Salvează fișierul ca UTF-8 sau setează terminalul pe UTF-8.
play-ask-symbol = { $name }, simbolul tău [{ $default }]:
play-bad-symbol = Simbolul este un singur caracter vizibil, îngust cât o literă, dar nu punct.
play-symbol-taken = Simbolul este deja luat. Alege altul.
play-ask-choice = { $question } ({ $answers }) [{ $default }]:
play-bad-choice = Scrie una dintre variante sau apasă doar Enter.
play-rules = Regulile
play-how = Scrie una dintre aceste mutări: { $moves }.
play-other-words = Mai poți scrie indiciu, ajutor, abandon sau ieșire.
play-how-to-undo = Ca să iei o mutare înapoi, scrie anulează.
play-step = Mutarea { $step }
play-ask-move = { $name }, e rândul tău:
play-hand-over = Urmează { $name }. Când are tastatura, apasă Enter.
play-hint = Încearcă { $move }.
play-undone = Mutare anulată.
play-resigns = { $name } abandonează.
play-game-over = Joc încheiat. { $headline } ({ $verdict }).
play-wins-so-far = Jocuri câștigate. { $tally }
play-ask-rematch = Încă un joc? (da, nu) [nu]:
play-ask-undo-or-rematch = Încă un joc? (da, nu, anulează) [nu]:
play-left-over = Jocul s-a încheiat, așa că nu s-a jucat nimic începând cu „{ $line }”. Pune fiecare joc în fișierul lui sau scrie da între ele pentru o revanșă.

word-yes = da
word-no = nu
word-help = ajutor
word-hint = indiciu
word-undo = anulează
word-resign = abandon
word-quit = ieșire

simulator-arrows = săgeți
simulator-enter = Enter
simulator-escape = Esc
simulator-tab = Tab
simulator-question-mark = ?
simulator-move = deplasare
simulator-diagonals = diagonale
simulator-act = alege, trage
simulator-back = înapoi
simulator-ok = OK
simulator-extra = altă acțiune
simulator-help = ajutor
simulator-view = altă vedere
simulator-cell = scrie o căsuță
simulator-pause = pauză
simulator-quits = închide
simulator-emulated = Cipuri emulate
simulator-sketch-keys = S scrie pe Serial, H ține o tastă apăsată, R repornește
simulator-sketch-holding = Următoarea tastă rămâne apăsată până o apeși din nou
simulator-sketch-typing = Enter trimite rândul, iar Esc revine la tastatură
simulator-joined = Jucătorul 2, conectat la { $port }
simulator-attached = În direct de la { $port }

forfeit-crash = { $name } pierde prin descalificare: programul s-a oprit înainte de sfârșitul jocului ({ $detail }).
forfeit-timeout = { $name } pierde prin descalificare: nicio mutare la timp. Programul golește ieșirea (flush) după fiecare linie? Dacă pornește sau gândește încet, mărește --move-time.
forfeit-flood = { $name } pierde prin descalificare: programul a scris mult prea mult pentru o singură mutare.
forfeit-illegal = { $name } pierde prin descalificare: răspunsul nu este o mutare permisă ({ $detail }).
forfeit-size = { $name } pierde prin descalificare: programul refuză această tablă ({ $detail }). Un motor Gomocup trebuie să accepte doar mărimea 20, mai mare decât oricare de aici. Încearcă alt motor.
forfeit-stderr = Ieșirea sa de eroare se încheie cu aceste linii:
forfeit-confined = Un program poate scrie doar în dosarul indicat de TMPDIR și nu are rețea. --unconfined ridică aceste limite.
forfeit-verdict = prin descalificare

tournament-heading = { $game }. Jocuri pentru fiecare pereche: { $games }. Sămânță: { $seed }.
tournament-partial = CLASAMENT PARȚIAL. Jocuri încheiate: { $played } din { $planned }.
tournament-left-out = { $name } nu participă: programul nu a făcut nicio mutare la probă.
tournament-player = Jucător
tournament-score = Scor
tournament-interval = Interval de 95%
tournament-won = Victorii
tournament-drawn = Remize
tournament-lost = Înfrângeri
tournament-forfeits = Descalificări
tournament-note = O remiză valorează jumătate de victorie, iar o descalificare contează ca înfrângere.
tournament-first-forfeit = Jocul { $number }:

replay-ask = Apasă Enter ca să continui, sau scrie anulează ori ieșire:
replay-missed-win = Greșeală! Mutarea ratează victoria, pe care { $move } ar fi păstrat-o.
replay-missed-draw = Greșeală! Mutarea ratează remiza, pe care { $move } ar fi păstrat-o.
replay-same = Robotul greu ar fi jucat la fel.
replay-other = Robotul greu ar fi jucat { $move }.
replay-unfinished = Jocul a rămas neterminat.
