; A little of everything that a listing or the XML can show.
/CTL
dialect patch
carry-limit 3

/VOC
N NORTH 1
S 2
BELL 20
RING 100
_ 255

/MTX
/clang
{flash on}Clang!{flash off} That will be £5, or 10% ©.
/layout
Left{comma}right{comma}next{comma}{comma}{tab 20}far{tab 2}near{keyword TO}go
/odd
a{back}b{code 1}c{at 3 4}{block 0}{block 15}{udg B}↑

/OTX
/bell
a {ink yellow}brass bell
/rope
a rope
/hat
a hat
/ghost
a ghost

/LTX
/belfry
The belfry is thirty-two across,and draughty.
/stairs
Stairs.
They wind.

/CON
/belfry
        S stairs

/OBJ
/bell belfry BELL
/rope CARRIED
/hat WORN

/PRO 0
RING BELL AT belfry  EQ 12 1  MESSAGE clang  SWAP bell rope  PLACE hat stairs  DONE
#77 _     PRESENT 200

/PRO 2
_ _       BEEP 10 120

/UDG
/B
##......
........
........
........
........
........
........
.......#

/FNT first rom

/PIC
/belfry ink black paper cyan
        PLOT 10 20 over
        LINE 30 -5 inverse
        AMOVE 1 2
        MOVE -3 4
        RPLOT N
        RPLOT SW
        FILL 1 1
        SHADE 1 -1 85
        BSHADE 1 1 3
        BLOCK 1 2 4 3
        GOSUB part 4
        INK red
/part subroutine
        BRIGHT on
