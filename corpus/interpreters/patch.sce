; The Patch's PAUSE functions, which flag 28 selects, and its split screen.

/CTL
dialect patch
carry-limit 1

/VOC
BRICK      20
TILE       21
GET        100
INVENTORY I 101
LOOK       102
STRONGER   103
WEAKER     104
MIGHTY     105
HEADING    106
FONT       107
PLAIN      108
NOISE      109
WIPE       110
REMEMBER   111
FORGET     112
WORDS      113
PICTURES   114
AGAIN      115
RESET      116
IDLE       117

/FLG
/27 text-rows
/28 function
/29 picture

/STX
/11
The yard also holds:

/LTX
/yard
A builder's yard.

/OTX
/brick
a brick
/tile
a tile

/OBJ
/brick  yard  BRICK
/tile   yard  TILE

/PRO response
GET _        AUTOG  OK
INVENTORY _  INVEN
LOOK _       LET text-rows 10  LET picture 128  DESC
STRONGER _   LET function 14  PAUSE 1  OK
WEAKER _     LET function 15  PAUSE 0  OK        ; 0 means 256
MIGHTY _     LET function 11  PAUSE 9  OK
HEADING _    LET function 10  PAUSE 11  DESC
FONT _       LET function 8  PAUSE 1  OK
PLAIN _      LET function 7  PAUSE 1  OK
NOISE _      LET function 1  PAUSE 1  OK
WIPE _       LET function 9  PAUSE 1  OK
REMEMBER _   LET function 21  PAUSE 1
FORGET _     LET function 21  PAUSE 50  OK       ; goes on only if nothing is saved
WORDS _      LET function 19  PAUSE 255  DESC
PICTURES _   LET function 19  PAUSE 0  DESC
AGAIN _      LET function 12  PAUSE 1
RESET _      LET function 13  PAUSE 1
IDLE _       LET function 99  PAUSE 1  OK        ; no such function, so the flag stays

/PIC
/yard ink red paper white
        AMOVE 64 96  LINE 128 0  LINE 0 48  LINE -128 0  LINE 0 -48
        BSHADE 8 8 %11110000
        PLOT 32 160  RPLOT E  RPLOT SE over  RPLOT S inverse
        BRIGHT on  FLASH on  BLOCK 1 1 2 2

/FNT first rom

/FNT second
/65
..####..
.##..##.
.##..##.
.######.
.##..##.
.##..##.
.##..##.
........
