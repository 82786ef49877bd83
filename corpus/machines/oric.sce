; A bandstand on the Oric: 38 columns, colour codes that take up a cell, MUSIC and VOLUME.

/CTL
dialect oric
wrap on
ink yellow
paper black

/VOC
UP U         9
DOWN D       10
CORNET       20
MUTE         21
GET TAKE     100
INVENTORY I  101
PLAY         102

/FLG
/30 score

/LTX
/lawn
You are on the lawn of the park, among{code $82}green{code $83}deckchairs. Steps lead up to the bandstand.
/bandstand
You are on the bandstand. The park keeper dozes below.

/OTX
/cornet
a dented cornet
/mute
a tin mute

/OBJ
/cornet  bandstand
/mute    lawn

/CON
/lawn       UP bandstand
/bandstand  DOWN lawn

/MTX
/loud
The keeper wakes, and fines you £5.
/soft
You play a lullaby, and the keeper sleeps on.

/PRO response
GET CORNET  GET cornet  OK
GET MUTE    GET mute  OK
INVENTORY _  INVEN
PLAY _      CARRIED cornet  NOTCARR mute  VOLUME 15  MUSIC 40 10  MESSAGE loud  DONE
PLAY _      CARRIED cornet  VOLUME 3  MUSIC 28 20  MESSAGE soft  LET score 100  SCORE  END
