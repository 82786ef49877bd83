; The Stopped Clock: a small game, to be turned into your own.
;
; A line that starts with `;` is a comment. A line such as /VOC starts a
; section, and a line such as /square starts an entry and gives it a name.


/CTL                    ; Settings.
dialect c               ; The Quill's version C, for the ZX Spectrum.
wrap on                 ; Texts are paragraphs, and lines break between words.
goal win                ; `quillsmith solve` looks for a way to the rule `win`.


/LTX                    ; Rooms. Play starts in the first.
/square
The village square dozes in the sun. The clock on the tower has said ten to
twelve since Tuesday, and nobody has had any lunch.

The tower's door is north, and the café is east.

/cafe
Señora Ortega is polishing a glass that is already clean. She likes people to
greet her. The square is west.

/stairs
It is cool inside the tower. Steps wind up, and the square is south.

/belfry
The great clock fills the room. A fat orange cat is asleep against its
pendulum. Steps lead down.


/CON                    ; Exits: a room, then each word and where it leads.
/square   EAST cafe     ; The way north is locked, so a rule below sees to it.
/cafe     WEST square
/stairs   SOUTH square  UP belfry
/belfry   DOWN stairs


/OTX                    ; Objects, as lists show them.
/sardine
a grilled sardine
/key
an iron key


/OBJ                    ; Where each object starts, and the word for it.
/sardine  cafe     SARDINE
/key      NOWHERE  KEY


/VOC                    ; Words, with their synonyms. Only four letters count.
NORTH N
SOUTH S
EAST E
WEST W
UP U
DOWN D

CAT
DOOR
KEY
SARDINE FISH

DROP
EXAMINE X
GET TAKE
GIVE OFFER
GREET HELLO HOLA
INVENTORY I
LOAD
LOOK L
QUIT
SAVE
SCORE
UNLOCK OPEN


/FLG                    ; Flags remember what has happened. Each starts at zero.
/greeted
/unlocked
/score


; Rules that answer a command. Each has two words, where `_` is any word or
; none, then its conditions, and then its actions. They are tried from the top,
; until one reaches DONE, OK, DESC or END.
/PRO response

GREET _       AT cafe  ZERO greeted
              SET greeted  CREATE key  PLUS score 25
              MESSAGE "Señora Ortega beams. ""At last, someone with manners!"
                      "Do see to that clock."" She lays a key on the counter."
              DONE

; This is reached only when the rule above did not apply.
GREET _       AT cafe
              MESSAGE """The clock,"" she says. Her stomach rumbles."
              DONE

UNLOCK DOOR   AT square  CARRIED key  ZERO unlocked
              SET unlocked  PLUS score 25
              MESSAGE "The lock groans, and gives way."
              DONE

NORTH _       AT square  NOTZERO unlocked
              GOTO stairs  DESC

NORTH _       AT square
              MESSAGE "The tower's door is locked."
              DONE

EXAMINE CAT   AT belfry
              MESSAGE "It would not get up for anything less than a fish."
              DONE

; A rule can have a name too.
/win
GIVE SARDINE  AT belfry  CARRIED sardine
              PLUS score 50
              MESSAGE "The cat opens one eye, and strolls over. The pendulum"
                      "swings. Ten minutes later the clock strikes twelve,"
                      "and the whole village sits down to {ink yellow}lunch."
              SCORE  TURNS  END

GIVE _        MESSAGE "Try GIVE, and something you hold that is wanted here."
              DONE

; The commands that every game needs.
GET _         AUTOG  OK
DROP _        AUTOD  OK
EXAMINE _     MESSAGE "You notice nothing more."  DONE
INVENTORY _   INVEN
LOOK _        DESC
SCORE _       SCORE  DONE
SAVE _        SAVE
LOAD _        LOAD
QUIT _        QUIT  SCORE  END


; Rules that are tried before every prompt, whatever was typed.
/PRO process

_ _           AT stairs  CARRIED sardine
              MESSAGE "Somewhere above, something sniffs."
