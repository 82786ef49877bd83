; What the Illustrator adds to version C: a picture fills the screen on the first visit, or when flag 29 asks.

/CTL
dialect illustrator

/VOC
NORTH N  1
SOUTH S  2
LOOK     100
ADMIRE   101
QUIT     102

/FLG
/29 picture

/LTX
/lobby
The lobby of a small gallery.
/gallery
One painting hangs here.

/CON
/lobby    NORTH gallery
/gallery  SOUTH lobby

/PRO response
LOOK _    DESC
ADMIRE _  AT gallery  LET picture 128  DESC
QUIT _    QUIT  END

/PIC
/gallery ink black paper white
        BLOCK 8 5 16 12
        PAPER cyan  BLOCK 9 6 14 6
        PAPER green  BLOCK 9 12 14 4
        PAPER keep
        AMOVE 68 44  LINE 119 0  LINE 0 87  LINE -119 0  LINE 0 -87
        AMOVE 96 80  LINE 24 32  LINE 24 -32  LINE -48 0
        SHADE 24 8 %10100101
