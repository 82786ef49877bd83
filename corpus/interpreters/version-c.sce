; A cloakroom that uses every condition and action of version C, and every kind of text code.

/CTL
dialect c
carry-limit 2
ink black
paper white
border blue

/VOC
NORTH N    1
SOUTH S    2
DOWN D     10
UP U       9
TORCH      20
TICKET     21
UMBRELLA   22
GET        100
DROP       101
WEAR       102
REMOVE     103
INVENTORY I 104
LOOK       105
DRESS      106
UNDRESS    107
SNEEZE     108
TIP        109
REFUND     110
RING       111
CLAIM      112
WHERE      113
PAINT      114
READ       115
GRAB       116
SCORE      117
SAVE       118
LOAD       119
QUIT       120
HAT        200

/FLG
/0  dark
/11 coins
/12 rung
/30 score
/33 verb

/UDG
/A hanger
...##...
.....#..
....#...
...##...
..#..#..
.#....#.
########
........

/LTX
/foyer
The foyer. A cloakroom is north.
/cloakroom
The cloakroom, with a hatch
down. {udg hanger}{udg hanger}{udg hanger}
/basement
The basement. Steps go up.

/OTX
/torch
a torch
/ticket
a ticket
/umbrella
an umbrella
/hat
a hat with a very broad brim

/OBJ
/torch     cloakroom  TORCH
/ticket    CARRIED    TICKET
/umbrella  nowhere    UMBRELLA
/hat       foyer      HAT

/CON
/foyer      NORTH cloakroom
/cloakroom  SOUTH foyer

/MTX
/sneeze
Everything flies everywhere.
/generous
The attendant beams.
/mean
The attendant sniffs.
/exact
Exactly the usual tip.
/answered
Somebody comes.
/ignored
Nobody comes.
/claimed
You hand over the ticket.
/upstairs
You are upstairs.
/below
You are below the street.
/away
You are away from the foyer.
/bare
Your head is bare.
/lost
Your ticket is elsewhere.
/tariff
{inverse on}TARIFF{inverse off}{comma}{bright on}{ink red}£{ink black}{bright off}
Hats{tab 16}1
Coats{tab 16}3{back}2
Open{keyword TO}all {flash on}©{flash off} {paper yellow}▞▞{paper white}{over on}{over off}

/PRO response
DOWN _     AT cloakroom  SET dark  GOTO basement  DESC
UP _       AT basement  CLEAR dark  GOTO cloakroom  DESC
; Later entries see a change to the first word.
GRAB _     LET verb 100
GET _      AUTOG  OK
DROP _     AUTOD  OK
WEAR _     AUTOW  OK
REMOVE _   AUTOR  OK
INVENTORY _  INVEN
LOOK _     DESC
DRESS _    NOTWORN hat  GET hat  WEAR hat  OK
UNDRESS _  WORN hat  REMOVE hat  DROP hat  OK
SNEEZE _   DROPALL  MESSAGE sneeze  DONE
TIP _      PLUS coins 100
TIP _      LT coins 200  MESSAGE mean
TIP _      EQ coins 200  MESSAGE exact
TIP _      GT coins 200  MESSAGE generous
REFUND _   MINUS coins 150  OK
RING _     BEEP 10 120  PAUSE 25  CLEAR rung
RING _     CHANCE 40  SET rung
RING _     NOTZERO rung  MESSAGE answered
RING _     ZERO rung  MESSAGE ignored
CLAIM _    CARRIED ticket  ABSENT umbrella
           SWAP ticket umbrella  LET score 50  MESSAGE claimed  DONE
CLAIM _    PRESENT umbrella  DESTROY umbrella  CREATE ticket  PLACE torch foyer  OK
WHERE _    ATLT basement  MESSAGE upstairs
WHERE _    ATGT cloakroom  MESSAGE below
WHERE _    NOTAT foyer  MESSAGE away
WHERE _    NOTWORN hat  MESSAGE bare
WHERE _    NOTCARR ticket  MESSAGE lost
PAINT _    PAPER blue  INK yellow  BORDER red  CLS  ANYKEY  DESC
READ _     MESSAGE tariff
SCORE _    SCORE  TURNS
SAVE _     SAVE
LOAD _     LOAD
QUIT _     QUIT  END
